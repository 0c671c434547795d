import type { Point } from "../../../core/annotations.js";
import type { Space } from "../../../core/learning.js";
import { NO_LABEL } from "../../../core/task.js";
import type { Body, Ship } from "../sdk/bodies.js";
import { MAX_THRUST, WEAPON_RANGE } from "../sdk/constants.js";
import { angleTo, distance } from "../sdk/geometry.js";
import type { Turn } from "../sdk/turn.js";
import { GATHER, RETREAT } from "./manoeuvres.js";
import type { FleetSurvey } from "./survey.js";

/** In degrees. A ship that is further off course than this for every aim tells us nothing. */
const MAX_DEVIATION = 35;
/** Forgiven for the aim that the ship went on to reach, since it may be steering round something. */
const HINDSIGHT_ALLOWANCE = 25;
/** A ship that ends its move this near to where a manoeuvre would have taken it may have made that manoeuvre. */
const MAX_MISS = 2.5;
const TARGET_PREFERENCES: readonly number[] = [6, 7, 8, 9, 10, 11, 0, 1, 2, 3, 4, 5];
/** Several actions can have one aim. The first here wins, so an action beats those that fall back on it. */
const PREFERENCES: Readonly<Record<string, readonly number[]>> = {
  plans: [0, 2, 1],
  targets: TARGET_PREFERENCES,
  tactics: [...TARGET_PREFERENCES, GATHER, RETREAT],
};

/** Labels a move again, now that it is known where the ship was going. */
type Revision = (destination: Body) => void;

/** Reads each ship's aim from where it flew, and then again from where it next docks or fights. */
export class ChoiceReader {
  private readonly preferences: readonly number[];
  /** By ship id, for its moves since it last reached anything. */
  private readonly revisions: Map<number, Revision[]> = new Map();
  private last: { readonly survey: FleetSurvey; readonly actions: Int8Array } | null = null;

  constructor(space: Space) {
    this.preferences = PREFERENCES[space.actions];
  }

  /** `actions` is filled in later turns, which show what came of this one. */
  read(turn: Turn<string>, survey: FleetSurvey, actions: Int8Array): void {
    const { last } = this;
    this.last = { survey, actions };
    for (let row = 0; last !== null && row < last.actions.length; row++)
      this.readRow(turn, last.survey, last.actions, row);
  }

  private readRow(next: Turn<string>, survey: FleetSurvey, actions: Int8Array, row: number): void {
    const { preferences, revisions } = this;
    const ship = survey.ships[row];
    const moved = next.shipById(ship.id);
    if (moved === null) return;
    const aims = preferences.map((action: number): Body | null => survey.aimOf(row, action));
    const goals = preferences.map((action: number): Point | null => survey.goalOf(row, action));
    const revise = (destination?: Body): void => {
      const deviations = goals.map((goal: Point | null, index: number): number =>
        goal === null
          ? deviation(ship, moved, aims[index], destination)
          : manoeuvreDeviation(ship, moved, goal),
      );
      const least = Math.min(...deviations);
      actions[row] = least < MAX_DEVIATION ? preferences[deviations.indexOf(least)] : NO_LABEL;
    };
    const reached = moved.planet ?? next.within(moved, WEAPON_RANGE, { kind: "ship", owner: "enemy" })[0];
    revise(reached);
    const waiting = revisions.get(ship.id) ?? [];
    revisions.set(ship.id, waiting);
    if (reached) for (const revision of waiting.splice(0)) revision(reached);
    else if (distance(ship, moved) > 0) waiting.push(revise);
  }
}

function deviation(ship: Ship, moved: Ship, aim: Body | null, destination: Body | undefined): number {
  if (aim === null) return Number.POSITIVE_INFINITY;
  const isReached = destination !== undefined && isSamePlace(aim, destination);
  if (distance(ship, moved) === 0) return isReached ? 0 : Number.POSITIVE_INFINITY;
  const turned = Math.abs(angleTo(ship, moved) - angleTo(ship, aim));
  return Math.min(turned, 360 - turned) - (isReached ? HINDSIGHT_ALLOWANCE : 0);
}

/** By where the move ends, since a gathering ship hardly moves. The miss is scaled to compare with degrees. */
function manoeuvreDeviation(ship: Ship, moved: Ship, goal: Point): number {
  const outOfReach = Math.max(distance(ship, goal) - MAX_THRUST, 0);
  return ((distance(moved, goal) - outOfReach) / MAX_MISS) * MAX_DEVIATION;
}

/** Ships docked at one planet count as one place. */
function isSamePlace(one: Body, other: Body): boolean {
  if (one.kind === "planet" || other.kind === "planet") return one.kind === other.kind && one.id === other.id;
  return one.id === other.id || (one.planet !== null && one.planet.id === other.planet?.id);
}
