import { kernels, NONE } from "#wasm/grid";
import { type BackendChoice, selectBackend } from "../backend/select-backend.js";
import type { Size } from "../core/match.js";
import { Bitboard } from "./bitboard.js";
import { newBoard } from "./board-pool.js";
import {
  checkAtLeast,
  checkBytes,
  checkEachAtLeast,
  checkLength,
  checkObstacles,
  checkSquares,
  checkSteps,
  checkWhole,
} from "./checks.js";
import { CostField, type Field, StepField } from "./fields.js";
import { GridKernels, type Outline, type Routes, type Squares } from "./kernels.js";
import type { CostOptions, InfluenceOptions, Pair, Reach, WalkOptions } from "./options.js";
import { outlineOf } from "./outline.js";
import { routesByGoal } from "./routes-by-goal.js";
import { MAX_AREA, Torus } from "./torus.js";

/** A torus and its kernels. Layers hold one value a square, row by row. Every result is the caller's to keep. */
export class Grid extends Torus {
  // Really private: the instance holds what other seats left in it, and a logged grid must not show that.
  readonly #kernels: GridKernels;
  private latest: (Reach & { readonly outline: Outline }) | null = null;

  constructor(size: Size, choice: BackendChoice) {
    super(size);
    this.#kernels = selectBackend(kernels, choice, GridKernels);
  }

  /** For each square, the bit `1 << step` of every step (0 too) that leads to a square with this label. */
  neighbourMasks(labels: Uint8Array, label: number): Uint8Array {
    checkBytes("labels", labels, this.area);
    return this.#kernels.neighbourMasks(this, labels, checkWhole("label", label, 255));
  }

  /** The squares with this label that touch one without it, in ascending order. */
  border(labels: Uint8Array, label: number): Int32Array {
    checkBytes("labels", labels, this.area);
    return this.#kernels.borders(this, labels, checkWhole("label", label, 255), true);
  }

  /** The squares without this label that touch one with it, in ascending order. */
  frontier(labels: Uint8Array, label: number): Int32Array {
    checkBytes("labels", labels, this.area);
    return this.#kernels.borders(this, labels, checkWhole("label", label, 255), false);
  }

  /** For each square, the sum of its four neighbours' values. */
  neighbourSums(values: ArrayLike<number>): Float64Array {
    return this.#kernels.neighbourSums(this, checkLength("values", values, this.area));
  }

  /** Spreads values: in each round a square becomes its own value plus `decay` times its neighbours' mean. */
  influence(values: ArrayLike<number>, { decay, rounds, blocked }: InfluenceOptions): Float64Array {
    checkLength("values", values, this.area);
    checkWhole("rounds", rounds, MAX_AREA);
    const share = checkAtLeast("decay", decay, 0) / 4;
    return this.#kernels.influence(this, values, checkObstacles(blocked, this.area), share, rounds);
  }

  /** Breadth-first from all the sources at once; of those equally near, the first listed wins. */
  distanceField(sources: Squares, options: WalkOptions = {}): Field {
    return this.searchUntil(checkSquares("sources", sources, this.area), NONE, options);
  }

  /** Cheapest-first from all the sources at once. Spreading into a square costs its entry in `costs`. */
  costField(sources: Squares, costs: ArrayLike<number>, options: CostOptions = {}): Field {
    const checked = checkSquares("sources", sources, this.area);
    const { starts = new Float64Array(sources.length), limit = Number.POSITIVE_INFINITY } = options;
    checkEachAtLeast("costs", checkLength("costs", costs, this.area), 0);
    checkEachAtLeast("starts", checkLength("starts", starts, sources.length), -Number.MAX_VALUE);
    checkAtLeast("limit", limit, -Number.MAX_VALUE);
    return new CostField(this, this.#kernels.weightedSearch(this, checked, starts, costs, limit));
  }

  /** The squares of a shortest walk, without `from` and with `to`; null if there is none. */
  path(from: number, to: number, options: WalkOptions = {}): number[] | null {
    checkSquares("path", [from, to], this.area);
    return this.searchUntil([to], from, options).pathFrom(from);
  }

  /** The lengths and first steps of many walks, each from a start to the goal of the same index. */
  routes(starts: Squares, goals: Squares, { blocked, limit }: WalkOptions = {}): Routes {
    checkSquares("starts", starts, this.area);
    checkSquares("goals", checkLength("goals", goals, starts.length), this.area);
    const obstacles = checkObstacles(blocked, this.area);
    const steps = checkSteps("limit", limit);
    return routesByGoal(
      starts,
      goals,
      (sortedStarts: Squares, sortedGoals: Squares): Routes =>
        this.#kernels.routes(this, sortedStarts, sortedGoals, obstacles, steps),
    );
  }

  /** Pairs the nearest seeker and target, then the nearest of the rest, and so on; ties go by index. */
  assign(seekers: Squares, targets: Squares, { blocked, limit }: WalkOptions = {}): Pair[] {
    const { partners, distances } = this.#kernels.assign(
      this,
      checkSquares("seekers", seekers, this.area),
      checkSquares("targets", targets, this.area, 1),
      checkObstacles(blocked, this.area),
      checkSteps("limit", limit),
    );
    const pairs: Pair[] = [];
    partners.forEach((target: number, seeker: number): void => {
      if (target !== NONE) pairs.push({ seeker, target, distance: distances[seeker] });
    });
    return pairs.sort((first: Pair, second: Pair): number => first.distance - second.distance);
  }

  bitboard(squares: Squares): Bitboard {
    checkSquares("squares", squares, this.area);
    const words = newBoard(this).fill(0);
    for (let index = 0; index < squares.length; index++) {
      const x = this.x(squares[index]);
      words[(x >> 5) * this.height + this.y(squares[index])] |= 1 << x;
    }
    return new Bitboard(this, words);
  }

  /** The squares within reach of any centre. */
  stamp(centres: Squares, reach: Reach): Bitboard {
    const checked = checkSquares("centres", centres, this.area);
    return new Bitboard(this, this.#kernels.stamp(this, checked, this.outline(reach)));
  }

  /** For each square, how many of the centres have it within reach. */
  coverage(centres: Squares, reach: Reach): Int32Array {
    return this.#kernels.coverage(this, checkSquares("centres", centres, this.area), this.outline(reach));
  }

  /** For each centre, how many of the board's squares it has within reach. */
  countAround(board: Bitboard, centres: Squares, reach: Reach): Int32Array {
    const checked = checkSquares("centres", centres, this.area);
    return this.#kernels.countAround(this, Bitboard.wordsOf(board, this), checked, this.outline(reach));
  }

  private searchUntil(sources: Squares, until: number, { blocked, limit }: WalkOptions): Field {
    const obstacles = checkObstacles(blocked, this.area);
    return new StepField(
      this,
      this.#kernels.search(this, sources, obstacles, checkSteps("limit", limit), until),
    );
  }

  private outline({ radius2, steps = 0 }: Reach): Outline {
    if (this.latest?.radius2 === radius2 && this.latest?.steps === steps) return this.latest.outline;
    const outline = outlineOf(this, checkAtLeast("radius2", radius2, 0), checkSteps("steps", steps));
    this.latest = { radius2, steps, outline };
    return outline;
  }
}
