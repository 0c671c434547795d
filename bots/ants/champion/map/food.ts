import type { Field } from "halyard/ants";
import type { ChampionTurn } from "../parameters.js";

/** Each food costs a search, so only the nearest are planned for. */
const MOST_FOOD = 64;

export interface Food {
  readonly square: number;
  /** From the food, as far as `foodRange`. */
  readonly field: Field;
}

interface Survey {
  readonly turn: ChampionTurn;
  readonly water: Uint8Array;
  readonly toOurAnts: Field;
  readonly toOurHills: Field;
  readonly toEnemyHills: Field;
}

/**
 * Nearest first: the food that was seen, and the guessed food that the enemy should not have found by the time we
 * get there. `guesses` has, by square, about when that grew.
 */
export function foodInRange(
  { turn, water, toOurAnts, toOurHills, toEnemyHills }: Survey,
  guesses: ReadonlyMap<number, number>,
): Food[] {
  const { foodRange, guessTurns } = turn.parameters;
  const squares = turn.squaresOf(turn.knownFood);
  for (const [square, grownOn] of guesses) {
    const exposure = toOurHills.distance(square) < toEnemyHills.distance(square) ? 0 : turn.number - grownOn;
    if (exposure + toOurAnts.distance(square) < guessTurns) squares.push(square);
  }
  return squares
    .filter((square: number): boolean => toOurAnts.distance(square) <= foodRange)
    .sort((first: number, second: number): number => toOurAnts.distance(first) - toOurAnts.distance(second))
    .slice(0, MOST_FOOD)
    .map(
      (square: number): Food => ({
        square,
        field: turn.grid.distanceField([square], { blocked: water, limit: foodRange }),
      }),
    );
}
