import type { Field as GridField } from "../../../grid/fields.js";
import { DIRECTIONS, type Direction, type Square } from "./square.js";
import type { World } from "./world.js";

export interface DistanceOptions {
  /** Squares that cannot be walked through. */
  readonly blocked?: (square: Square) => boolean;
  /** The longest walk to consider, in steps. */
  readonly limit?: number;
}

export interface CostOptions {
  /** Each source's own cost, which may be negative; 0 by default. */
  readonly start?: (source: Square) => number;
  /** Squares that would cost more in all are left unreached. */
  readonly limit?: number;
}

export interface InfluenceOptions {
  /** Below 1, influence fades with distance. */
  readonly decay: number;
  /** Influence travels one step a round. */
  readonly rounds: number;
  /** Squares that stay at 0 and pass nothing on. */
  readonly blocked?: (square: Square) => boolean;
}

/** For every square, the way to the nearest of some sources. */
export interface Field {
  /** In steps, or in cost. Infinite where no source is in reach. */
  distance(square: Square): number;
  /** The first step of the way; "still" on a source, and where none is in reach. */
  direction(square: Square): Direction;
  source(square: Square): Square | null;
  /** The squares walked through, without this one and with the source. */
  pathFrom(square: Square): Square[] | null;
}

/** Answers in squares for a search from the squares numbered `indexes`. */
export function fieldOf(world: World, indexes: readonly number[], field: GridField): Field {
  return {
    distance: ({ index }: Square): number => field.distance(index),
    direction: ({ index }: Square): Direction => DIRECTIONS[field.step(index)],
    source: ({ index }: Square): Square | null => world.squares[indexes[field.source(index)]] ?? null,
    pathFrom({ index }: Square): Square[] | null {
      const path = field.pathFrom(index);
      return path && world.squaresAt(path);
    },
  };
}
