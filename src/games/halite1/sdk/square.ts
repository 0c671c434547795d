import type { Step } from "../../../grid/torus.js";

export type Direction = "still" | "north" | "east" | "south" | "west";

/** In the order of their numbers on the wire. */
export const DIRECTIONS: readonly Direction[] = ["still", "north", "east", "south", "west"];

/** The four that move, in the order of `Turn.neighbours`. */
export const CARDINALS: readonly Direction[] = DIRECTIONS.slice(1);

/** The same object for the whole game, so it can be a key; `owner`, `isMine` and `strength` follow the turns. */
export interface Square {
  /** `y * width + x`: its place in `Turn.squares` and in every layer. */
  readonly index: number;
  readonly x: number;
  readonly y: number;
  readonly production: number;
  /** A player's id, or 0 for neutral. */
  readonly owner: number;
  readonly isMine: boolean;
  readonly strength: number;
}

/** A number for each square: a function, or a list by `Square.index`. */
export type Layer = ((square: Square) => number) | ArrayLike<number>;

export function stepOf(direction: Direction): Step {
  switch (direction) {
    case "still":
      return 0;
    case "north":
      return 1;
    case "east":
      return 2;
    case "south":
      return 3;
    case "west":
      return 4;
    default:
      throw new RangeError(`${String(direction)} is not a direction: use ${DIRECTIONS.join(", ")}`);
  }
}
