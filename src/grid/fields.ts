import { NONE, OBSTACLE, ONE_STEP, UNREACHED } from "#wasm/grid";
import type { CostCells } from "./kernels.js";
import { STILL, type Step, type Torus, WEST } from "./torus.js";

/** For every square, the way to the nearest of a search's sources. */
export abstract class Field {
  protected readonly torus: Torus;

  constructor(torus: Torus) {
    this.torus = torus;
  }

  /** Infinite where the search did not reach. */
  abstract distance(square: number): number;

  /** The nearest source's index in the list that was searched from, or -1. */
  abstract source(square: number): number;

  /** The first step towards that source; 0 on it, and where the search did not reach. */
  abstract step(square: number): Step;

  /** The squares walked through, without this one and with the source; null if there is no way. */
  pathFrom(square: number): number[] | null {
    if (this.source(square) === NONE) return null;
    const path: number[] = [];
    for (let at = square, step = this.step(at); step !== STILL; step = this.step(at)) {
      at = this.torus.neighbour(at, step);
      path.push(at);
    }
    return path;
  }

  /** Every square's distance, row by row. */
  distances(): Float64Array {
    const distances = new Float64Array(this.torus.area);
    for (let square = 0; square < distances.length; square++) distances[square] = this.distance(square);
    return distances;
  }
}

function isReached(cell: number | undefined): boolean {
  return cell !== UNREACHED && cell !== OBSTACLE && cell !== undefined;
}

export class StepField extends Field {
  private readonly cells: Int32Array;

  constructor(torus: Torus, cells: Int32Array) {
    super(torus);
    this.cells = cells;
  }

  distance(square: number): number {
    const cell = this.cells[square];
    return isReached(cell) ? cell >>> 16 : Number.POSITIVE_INFINITY;
  }

  source(square: number): number {
    const cell = this.cells[square];
    return isReached(cell) ? cell & 0xffff : NONE;
  }

  step(square: number): Step {
    const { cells, torus } = this;
    const cell = cells[square];
    if (!isReached(cell) || cell >>> 16 === 0) return STILL;
    const nearer = (cell - ONE_STEP) | 0;
    let step = 1;
    while (step < WEST && cells[torus.neighbour(square, step as Step)] !== nearer) step++;
    return step as Step;
  }
}

export class CostField extends Field {
  private readonly cells: CostCells;

  constructor(torus: Torus, cells: CostCells) {
    super(torus);
    this.cells = cells;
  }

  distance(square: number): number {
    return this.cells.totals[square] ?? Number.POSITIVE_INFINITY;
  }

  source(square: number): number {
    return this.cells.origins[square] ?? NONE;
  }

  step(square: number): Step {
    return (this.cells.steps[square] ?? STILL) as Step;
  }
}
