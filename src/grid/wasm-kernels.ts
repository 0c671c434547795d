import { loadWasm } from "../backend/load-wasm.js";
import type { Size } from "../core/match.js";
import { newBoard } from "./board-pool.js";
import type { CostCells, GridKernels, Obstacles, Outline, Pairing, Routes, Squares } from "./kernels.js";
import { MAX_AREA, MAX_SIDE } from "./torus.js";
import type { GridExports } from "./wasm-exports.js";

/** Copies arguments into an instance's buffers and results out of them. Its memory never grows. */
export class WasmKernels implements GridKernels {
  private readonly wasm: GridExports;
  private readonly firstList: Int32Array;
  private readonly secondList: Int32Array;
  private readonly outline: Int32Array;
  private readonly bytesIn: Uint8Array;
  private readonly bytesOut: Uint8Array;
  private readonly wordsOut: Int32Array;
  private readonly lengthsOut: Int32Array;
  private readonly board: Int32Array;
  private readonly cells: Int32Array;
  private readonly realsIn: Float64Array;
  private readonly startsIn: Float64Array;
  private readonly realsOut: Float64Array;

  constructor(base64: string) {
    const wasm = loadWasm<GridExports>(base64);
    const { buffer } = wasm.memory;
    this.wasm = wasm;
    this.firstList = new Int32Array(buffer, wasm.firstList.value, MAX_AREA);
    this.secondList = new Int32Array(buffer, wasm.secondList.value, MAX_AREA);
    this.outline = new Int32Array(buffer, wasm.outline.value, MAX_SIDE);
    this.bytesIn = new Uint8Array(buffer, wasm.bytesIn.value, MAX_AREA);
    this.bytesOut = new Uint8Array(buffer, wasm.bytesOut.value, MAX_AREA);
    this.wordsOut = new Int32Array(buffer, wasm.wordsOut.value, MAX_AREA);
    this.lengthsOut = new Int32Array(buffer, wasm.lengthsOut.value, MAX_AREA);
    this.board = new Int32Array(buffer, wasm.board.value, MAX_AREA / 32);
    this.cells = new Int32Array(buffer, wasm.cells.value, MAX_AREA);
    this.realsIn = new Float64Array(buffer, wasm.realsIn.value, MAX_AREA);
    this.startsIn = new Float64Array(buffer, wasm.startsIn.value, MAX_AREA);
    this.realsOut = new Float64Array(buffer, wasm.realsOut.value, MAX_AREA);
  }

  neighbourMasks(size: Size, labels: Uint8Array, label: number): Uint8Array {
    const area = this.loadMap(size, labels);
    this.wasm.neighbourMasks(label);
    return this.bytesOut.slice(0, area);
  }

  borders(size: Size, labels: Uint8Array, label: number, isInside: boolean): Int32Array {
    this.loadMap(size, labels);
    return this.wordsOut.slice(0, this.wasm.borders(label, isInside));
  }

  neighbourSums(size: Size, values: ArrayLike<number>): Float64Array {
    const area = this.loadSize(size);
    this.realsIn.set(values);
    this.wasm.neighbourSums();
    return this.realsOut.slice(0, area);
  }

  influence(
    size: Size,
    values: ArrayLike<number>,
    blocked: Obstacles,
    share: number,
    rounds: number,
  ): Float64Array {
    const area = this.loadMap(size, blocked);
    this.realsIn.set(values);
    this.wasm.influence(share, rounds);
    return this.realsOut.slice(0, area);
  }

  search(size: Size, sources: Squares, blocked: Obstacles, limit: number, until: number): Int32Array {
    const area = this.loadMap(size, blocked);
    this.firstList.set(sources);
    this.wasm.search(sources.length, limit, until);
    return this.cells.slice(0, area);
  }

  weightedSearch(
    size: Size,
    sources: Squares,
    starts: ArrayLike<number>,
    costs: ArrayLike<number>,
    limit: number,
  ): CostCells {
    const area = this.loadSize(size);
    this.firstList.set(sources);
    this.startsIn.set(starts);
    this.realsIn.set(costs);
    this.wasm.weightedSearch(sources.length, limit);
    return {
      totals: this.realsOut.slice(0, area),
      origins: this.wordsOut.slice(0, area),
      steps: this.bytesOut.slice(0, area),
    };
  }

  routes(size: Size, starts: Squares, goals: Squares, blocked: Obstacles, limit: number): Routes {
    this.loadMap(size, blocked);
    this.firstList.set(starts);
    this.secondList.set(goals);
    this.wasm.routes(starts.length, limit);
    return {
      distances: this.lengthsOut.slice(0, starts.length),
      steps: this.bytesOut.slice(0, starts.length),
    };
  }

  assign(size: Size, seekers: Squares, targets: Squares, blocked: Obstacles, limit: number): Pairing {
    this.loadMap(size, blocked);
    this.firstList.set(seekers);
    this.secondList.set(targets);
    this.wasm.assign(seekers.length, targets.length, limit, blocked === null);
    return {
      partners: this.wordsOut.slice(0, seekers.length),
      distances: this.lengthsOut.slice(0, seekers.length),
    };
  }

  stamp(size: Size, centres: Squares, outline: Outline): Int32Array {
    this.loadShapes(size, centres, outline);
    this.wasm.stamp(centres.length, outline.length);
    const board = newBoard(size);
    board.set(this.board.subarray(0, board.length));
    return board;
  }

  coverage(size: Size, centres: Squares, outline: Outline): Int32Array {
    const area = this.loadShapes(size, centres, outline);
    this.wasm.coverage(centres.length, outline.length);
    return this.wordsOut.slice(0, area);
  }

  countAround(size: Size, board: Int32Array, centres: Squares, outline: Outline): Int32Array {
    this.loadShapes(size, centres, outline);
    this.board.set(board);
    this.wasm.countAround(centres.length, outline.length);
    return this.wordsOut.slice(0, centres.length);
  }

  /** Like the other loaders, returns the area. */
  private loadSize({ width, height }: Size): number {
    this.wasm.setSize(width, height);
    return width * height;
  }

  private loadMap(size: Size, bytes: Uint8Array | null): number {
    const area = this.loadSize(size);
    if (bytes === null) this.bytesIn.fill(0, 0, area);
    else this.bytesIn.set(bytes);
    return area;
  }

  private loadShapes(size: Size, centres: Squares, outline: Outline): number {
    this.firstList.set(centres);
    this.outline.set(outline);
    return this.loadSize(size);
  }
}
