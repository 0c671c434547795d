import type { MyAnt } from "halyard/ants";
import type { Credit, View } from "halyard/ants/env";
import { progress, type Survey } from "./survey.js";

/** An ant's life, beside the 1 of a won game. The others are in lives. */
const LIFE = 0.1;
const KILL = 0.7;
const FOOD = 1;
const RAZE = 4;
/** For a step towards an enemy hill, or before one is known, unseen ground. Razes alone are too rare to learn from. */
const ADVANCE = 0.05;

/** What a turn began with. */
export interface Before {
  readonly ground: Survey;
  readonly ants: readonly MyAnt[];
  readonly food: readonly number[];
  readonly enemyHills: readonly number[];
}

/** Shares each food, kill and raze among the ants that were in range of it, and charges each for its own death. */
export function creditAnts(view: View, before: Before, { rewards, next }: Credit): void {
  const { grid, settings } = view;
  const ants = before.ants.slice(0, rewards.length);
  const share = (square: number, radius2: number, lives: number): void => {
    const rows = [...ants.keys()].filter((row) => grid.distance2(ants[row].square, square) <= radius2);
    for (const row of rows) rewards[row] += (LIFE * lives) / rows.length;
  };
  for (const square of before.food) if (!view.hasFood(square)) share(square, settings.spawnRadius2, FOOD);
  for (const square of before.enemyHills) if (view.hillAt(square) === null) share(square, 0, RAZE);
  for (const { square } of view.enemyDead) share(square, settings.attackRadius2, KILL);
  const { ground } = before;
  const goal = before.enemyHills.length > 0 ? ground.toEnemyHills : ground.toUnseen;
  ants.forEach(({ isAlive, square }, row) => {
    next[row] = isAlive ? square : -1;
    rewards[row] += LIFE * (isAlive ? ADVANCE * progress(goal, ground.ants[row], square) : -1);
  });
}
