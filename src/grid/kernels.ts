import type { Exports } from "#wasm/grid";
import type { Size } from "../core/match.js";
import { newBoard } from "./board-pool.js";

/** Square numbers, each on the map. */
export type Squares = ArrayLike<number>;

/** One byte a square: anything but 0 is in the way. Null is an open map. */
export type Obstacles = Uint8Array | null;

/** A symmetric shape: how far it reaches east and west in its middle row, one row away, and so on. */
export type Outline = Int32Array;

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
 * The kernels of `assembly/grid`; `Grid` checks the arguments and documents the results. One instance
 * serves every bot of a process and may be stopped anywhere, so a call sets up all the scratch
 * memory that it reads, and returns arrays of its own.
 */
export class GridKernels {
  private readonly core: Exports;

  constructor(core: Exports) {
    this.core = core;
  }

  neighbourMasks(size: Size, labels: Uint8Array, label: number): Uint8Array {
    const area = this.loadMap(size, labels);
    this.core.neighbourMasks(label);
    return this.core.bytesOut.slice(0, area);
  }

  borders(size: Size, labels: Uint8Array, label: number, isInside: boolean): Int32Array {
    this.loadMap(size, labels);
    return this.core.wordsOut.slice(0, this.core.borders(label, isInside));
  }

  neighbourSums(size: Size, values: ArrayLike<number>): Float64Array {
    const area = this.loadSize(size);
    this.core.realsIn.set(values);
    this.core.neighbourSums();
    return this.core.realsOut.slice(0, area);
  }

  influence(
    size: Size,
    values: ArrayLike<number>,
    blocked: Obstacles,
    share: number,
    rounds: number,
  ): Float64Array {
    const area = this.loadMap(size, blocked);
    this.core.realsIn.set(values);
    this.core.influence(share, rounds);
    return this.core.realsOut.slice(0, area);
  }

  /** Stops early once the square `until` has been reached. */
  search(size: Size, sources: Squares, blocked: Obstacles, limit: number, until: number): Int32Array {
    const area = this.loadMap(size, blocked);
    this.core.firstList.set(sources);
    this.core.search(sources.length, limit, until, blocked === null);
    return this.core.cells.slice(0, area);
  }

  weightedSearch(
    size: Size,
    sources: Squares,
    starts: ArrayLike<number>,
    costs: ArrayLike<number>,
    limit: number,
  ): CostCells {
    const area = this.loadSize(size);
    this.core.firstList.set(sources);
    this.core.startsIn.set(starts);
    this.core.realsIn.set(costs);
    this.core.weightedSearch(sources.length, limit);
    return {
      totals: this.core.realsOut.slice(0, area),
      origins: this.core.wordsOut.slice(0, area),
      steps: this.core.bytesOut.slice(0, area),
    };
  }

  /** Walks that share a goal share a search, if they follow one another in the lists. */
  routes(size: Size, starts: Squares, goals: Squares, blocked: Obstacles, limit: number): Routes {
    this.loadMap(size, blocked);
    this.core.firstList.set(starts);
    this.core.secondList.set(goals);
    this.core.routes(starts.length, limit, blocked === null);
    return {
      distances: this.core.lengthsOut.slice(0, starts.length),
      steps: this.core.bytesOut.slice(0, starts.length),
    };
  }

  assign(size: Size, seekers: Squares, targets: Squares, blocked: Obstacles, limit: number): Pairing {
    this.loadMap(size, blocked);
    this.core.firstList.set(seekers);
    this.core.secondList.set(targets);
    this.core.assign(seekers.length, targets.length, limit, blocked === null);
    return {
      partners: this.core.wordsOut.slice(0, seekers.length),
      distances: this.core.lengthsOut.slice(0, seekers.length),
    };
  }

  stamp(size: Size, centres: Squares, outline: Outline): Int32Array {
    this.loadShapes(size, centres, outline);
    this.core.stamp(centres.length, outline.length);
    const board = newBoard(size);
    board.set(this.core.board.subarray(0, board.length));
    return board;
  }

  coverage(size: Size, centres: Squares, outline: Outline): Int32Array {
    const area = this.loadShapes(size, centres, outline);
    this.core.coverage(centres.length, outline.length);
    return this.core.wordsOut.slice(0, area);
  }

  countAround(size: Size, board: Int32Array, centres: Squares, outline: Outline): Int32Array {
    this.loadShapes(size, centres, outline);
    this.core.board.set(board);
    this.core.countAround(centres.length, outline.length);
    return this.core.wordsOut.slice(0, centres.length);
  }

  /** Like the other loaders, returns the area. */
  private loadSize({ width, height }: Size): number {
    this.core.setSize(width, height);
    return width * height;
  }

  private loadMap(size: Size, bytes: Uint8Array | null): number {
    const area = this.loadSize(size);
    if (bytes === null) this.core.bytesIn.fill(0, 0, area);
    else this.core.bytesIn.set(bytes);
    return area;
  }

  private loadShapes(size: Size, centres: Squares, outline: Outline): number {
    this.core.firstList.set(centres);
    this.core.outline.set(outline);
    return this.loadSize(size);
  }
}
