// Level-k reasoning. We play each rival's turn as if it were ours: at level 1 against the opponent model
// alone, and at each further level also against the other side's plans of the levels below.
import type { Point, Ship } from "halyard/halite2";
import { assignJobs } from "../jobs/orders.js";
import type { ChampionTurn } from "../parameters.js";
import type { Spawn } from "../spawns.js";
import { SIGHT } from "./context.js";
import { velocityOf } from "./forecaster.js";
import { MOST_LEVELS, type Plan } from "./guesses.js";
import type { Foresight } from "./replies.js";
import { type Jobs, renewGoals, search, workTactics } from "./tactics.js";

/** Another level is begun once there are so many guesses for each side at each. */
const AMPLE_GUESSES = 8;
/** With more enemies in contact than this there are fewer guesses, so that large battles add little time. */
const ENEMIES_AT_FULL_COUNT = 60;

/** A player's simulated turn, with the jobs that we would give its ships. */
interface Side {
  readonly turn: ChampionTurn;
  readonly jobs: Jobs;
}

export interface Sides {
  /** Those in contact with us. */
  readonly rivals: readonly Side[];
  readonly enemyCount: number;
  own(): Side;
}

/** Also tells the forecaster what every side's ships would like to do. */
export function readSides(
  turn: ChampionTurn,
  { forecaster }: Foresight,
  spawns: readonly Spawn[],
): Sides | null {
  const fighters = turn.enemyShips.filter(({ canMove }: Ship): boolean => canMove);
  const near = turn.crowdEach(fighters, SIGHT, { owner: "me", kind: "ship" });
  const enemies = fighters.filter((_, index) => near[index].count > 0);
  if (enemies.length === 0) return null;
  const simulation = turn.simulate();
  const sideOf = (player: number): Side => {
    const view = simulation.turnOf(player);
    return { turn: view, jobs: assignJobs(view, spawns, new Map(), 0) };
  };
  const rivals = [...new Set(enemies.map(({ owner }) => owner))].map(sideOf);
  for (const side of [...rivals, { turn }]) forecaster.noteIntents(side.turn);
  // A rival's fights with others tell us nothing, and only ships with goals are searched.
  const inContact = new Set(enemies.map(({ id }) => id));
  for (const { turn: view } of rivals) {
    for (const ship of view.myShips) {
      if (inContact.has(ship.id) || view.orderOf(ship)?.kind !== "moveTo") continue;
      const { thrust, angle } = view.moveOf(ship);
      view.thrust(ship, thrust, angle);
    }
  }
  let own: Side | undefined;
  return { rivals, enemyCount: enemies.length, own: (): Side => (own ??= sideOf(turn.me)) };
}

/** Makes up to about `most` plans for each rival, with those of ours that they answer. */
export function guessPlans(
  sides: Sides | null,
  foresight: Foresight,
  spawns: readonly Spawn[],
  most: number,
): void {
  foresight.guesses.clear();
  if (sides === null) return;
  const count = Math.round(most * Math.min(ENEMIES_AT_FULL_COUNT / sides.enemyCount, 1));
  if (count === 0) return;
  const levels = Math.min(Math.max(Math.floor((count / AMPLE_GUESSES + 1) / 2), 1), MOST_LEVELS);
  const length = Math.round(count / (2 * levels - 1));
  for (let level = 1; level <= levels; level++) {
    // Nobody would answer our plans of the last level.
    const planners = level < levels ? [...sides.rivals, sides.own()] : sides.rivals;
    const plans = planners.map((side) => Array.from({ length }, () => planOf(side, foresight, spawns)));
    for (const [index, { turn }] of planners.entries()) foresight.guesses.add(turn.me, plans[index]);
  }
}

function planOf({ turn, jobs }: Side, foresight: Foresight, spawns: readonly Spawn[]): Plan {
  const { replyCount, trials, guessShare } = turn.parameters;
  const tactics = workTactics(turn, foresight, jobs, Math.max(Math.round(replyCount * guessShare), 2));
  search(turn, spawns, tactics, trials * guessShare);
  const plan = new Map(turn.myShips.map((ship: Ship): [number, Point] => [ship.id, velocityOf(turn, ship)]));
  renewGoals(turn);
  return plan;
}
