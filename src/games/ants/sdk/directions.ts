import type { Step } from "../../../grid/torus.js";

export type Direction = "n" | "e" | "s" | "w";

export const DIRECTIONS: readonly Direction[] = Object.freeze(["n", "e", "s", "w"]);

export function stepOf(direction: Direction): Step {
  if (direction === "n") return 1;
  if (direction === "e") return 2;
  if (direction === "s") return 3;
  if (direction === "w") return 4;
  throw new RangeError(`a direction is "n", "e", "s" or "w", not ${JSON.stringify(direction)}`);
}

export function directionOf(step: Step): Direction {
  return DIRECTIONS[step - 1];
}

/** The directions in a set of steps. */
export function directionsIn(steps: number): Direction[] {
  return DIRECTIONS.filter((_: Direction, index: number): boolean => (steps & (2 << index)) !== 0);
}
