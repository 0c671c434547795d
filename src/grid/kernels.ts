import type { Size } from "../core/match.js";

/** Square numbers, each on the map. */
export type Squares = ArrayLike<number>;

/** One byte a square: anything but 0 is in the way. Null is an open map. */
export type Obstacles = Uint8Array | null;

/** A symmetric shape: how far it reaches east and west in its middle row, one row away, and so on. */
export type Outline = Int32Array;

/** Cells of a breadth-first field that no walk has reached. The others hold `distance << 16 | source`. */
export const UNREACHED = -1;
export const OBSTACLE = -2;
export const ONE_STEP = 0x10000;

/** Stands for a missing square or index, or the length of a walk that does not exist. */
export const NONE = -1;

export interface CostCells {
  readonly totals: Float64Array;
  readonly origins: Int32Array;
  readonly steps: Uint8Array;
}

export interface Routes {
  /** The length of each walk, or -1 where there is none. */
  readonly distances: Int32Array;
  /** For each walk, the bit `1 << step` of every first step that is on a shortest path. */
  readonly steps: Uint8Array;
}

export interface Pairing {
  /** For each seeker, the index of its target, or -1. */
  readonly partners: Int32Array;
  readonly distances: Int32Array;
}

/**
 * What both backends implement; `Grid` checks the arguments and documents the results. One instance
 * serves every bot of a process and may be stopped anywhere, so a call sets up all the scratch
 * memory that it reads, and returns arrays of its own.
 */
export interface GridKernels {
  neighbourMasks(size: Size, labels: Uint8Array, label: number): Uint8Array;
  borders(size: Size, labels: Uint8Array, label: number, isInside: boolean): Int32Array;
  neighbourSums(size: Size, values: ArrayLike<number>): Float64Array;
  influence(
    size: Size,
    values: ArrayLike<number>,
    blocked: Obstacles,
    share: number,
    rounds: number,
  ): Float64Array;
  /** Stops early once the square `until` has been reached. */
  search(size: Size, sources: Squares, blocked: Obstacles, limit: number, until: number): Int32Array;
  weightedSearch(
    size: Size,
    sources: Squares,
    starts: ArrayLike<number>,
    costs: ArrayLike<number>,
    limit: number,
  ): CostCells;
  /** Walks that share a goal share a search, if they follow one another in the lists. */
  routes(size: Size, starts: Squares, goals: Squares, blocked: Obstacles, limit: number): Routes;
  assign(size: Size, seekers: Squares, targets: Squares, blocked: Obstacles, limit: number): Pairing;
  stamp(size: Size, centres: Squares, outline: Outline): Int32Array;
  coverage(size: Size, centres: Squares, outline: Outline): Int32Array;
  countAround(size: Size, board: Int32Array, centres: Squares, outline: Outline): Int32Array;
}
