import type { Point } from "../../../core/annotations.js";
import type { Space } from "../../../core/learning.js";
import type { Choice } from "../../../core/tools.js";
import type { Body, Ship } from "../sdk/bodies.js";
import { MAX_THRUST, WEAPON_RANGE } from "../sdk/constants.js";
import { angleTo, distance } from "../sdk/geometry.js";
import type { Turn } from "../sdk/turn.js";
import { GATHER, RETREAT } from "./manoeuvres.js";
import { FleetSurvey } from "./survey.js";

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

/**
 * Reads each ship's aim from where it flew, and from where it next docked or fought. The game is walked
 * backwards, so that this is known by the time it is needed.
 */
export function inferChoices(turns: readonly Turn<string>[], space: Space): Choice[][] {
  const choices = turns.map((): Choice[] => []);
  const destinations = new Map<number, Body>();
  for (let index = turns.length - 2; index >= 0; index--) {
    const next = turns[index + 1];
    const survey = new FleetSurvey(turns[index], space);
    survey.ships.forEach((ship: Ship, row: number): void => {
      const moved = next.shipById(ship.id);
      if (moved === null) return;
      const reached = moved.planet ?? next.within(moved, WEAPON_RANGE, { kind: "ship", owner: "enemy" })[0];
      if (reached) destinations.set(ship.id, reached);
      const destination = distance(ship, moved) > 0 ? destinations.get(ship.id) : reached;
      const action = likeliest(PREFERENCES[space.actions], (candidate: number): number => {
        const goal = survey.goalOf(row, candidate);
        if (goal !== null) return manoeuvreDeviation(ship, moved, goal);
        return deviation(ship, moved, survey.aimOf(row, candidate), destination);
      });
      if (action !== null) choices[index].push({ unit: ship.id, action, probability: 1 });
    });
  }
  return choices;
}

function likeliest(actions: readonly number[], deviationOf: (action: number) => number): number | null {
  let best: number | null = null;
  let least = MAX_DEVIATION;
  for (const action of actions) {
    const degrees = deviationOf(action);
    if (degrees >= least) continue;
    best = action;
    least = degrees;
  }
  return best;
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
