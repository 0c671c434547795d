// We play each rival's turn as if it were ours, to guess its plan.
import { levelK } from "halyard";
import type { Point, Ship } from "halyard/halite2";
import { assignJobs } from "../jobs/orders.js";
import type { ChampionTurn } from "../parameters.js";
import type { Spawn } from "../spawns.js";
import { velocityOf } from "./forecaster.js";
import { MOST_LEVELS, type Plan } from "./guesses.js";
import type { Foresight } from "./replies.js";
import { SIGHT } from "./surroundings.js";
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
  readonly me: number;
  /** The players in contact with us. */
  readonly rivals: readonly number[];
  readonly enemyCount: number;
  sideOf(player: number): Side;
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
  const sides: Side[] = [];
  const newSide = (view: ChampionTurn): Side => ({
    turn: view,
    jobs: assignJobs(view, spawns, new Map(), 0),
  });
  const sideOf = (player: number): Side => (sides[player] ??= newSide(simulation.turnOf(player)));
  const rivals = [...new Set(enemies.map(({ owner }) => owner))];
  const views = rivals.map((rival) => sideOf(rival).turn);
  for (const view of [...views, turn]) forecaster.noteIntents(view);
  // A rival's fights with others tell us nothing, and only ships with goals are searched.
  const inContact = new Set(enemies.map(({ id }) => id));
  for (const view of views) {
    for (const ship of view.myShips) {
      if (inContact.has(ship.id) || view.orderOf(ship)?.kind !== "moveTo") continue;
      const { thrust, angle } = view.moveOf(ship);
      view.thrust(ship, thrust, angle);
    }
  }
  return { me: turn.me, rivals, enemyCount: enemies.length, sideOf };
}

/** Makes up to about `most` plans for each rival, with those of ours that they answer. */
export function guessPlans(
  sides: Sides | null,
  foresight: Foresight,
  spawns: readonly Spawn[],
  most: number,
): void {
  if (sides === null) return;
  const count = Math.round(most * Math.min(ENEMIES_AT_FULL_COUNT / sides.enemyCount, 1));
  const levels = Math.min(Math.max(Math.floor((count / AMPLE_GUESSES + 1) / 2), 1), MOST_LEVELS);
  const length = Math.round(count / (2 * levels - 1));
  const { guesses } = foresight;
  guesses.plansOf = levelK<readonly Plan[]>({ ...sides, depth: count > 0 ? levels : 0 }, (player, lower) => {
    guesses.plansOf = lower;
    return Array.from({ length }, () => planOf(sides.sideOf(player), foresight, spawns));
  });
}

function planOf({ turn, jobs }: Side, foresight: Foresight, spawns: readonly Spawn[]): Plan {
  const { replyCount, trials, guessShare } = turn.parameters;
  const tactics = workTactics(turn, foresight, jobs, Math.max(Math.round(replyCount * guessShare), 2));
  search(turn, spawns, tactics, trials * guessShare);
  const plan = new Map(turn.myShips.map((ship: Ship): [number, Point] => [ship.id, velocityOf(turn, ship)]));
  renewGoals(turn);
  return plan;
}
