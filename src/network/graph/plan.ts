import * as kernels from "#wasm/network/graph";
import { InputError } from "../../core/errors.js";
import {
  broadcast,
  commonShape,
  isConstant,
  MAX_CELLS,
  outerSum,
  pick,
  range,
  reshape,
  type Shape,
  scalar,
  select,
  sizeOf,
  type Tensor,
  transpose,
} from "./tensor.js";

/** A number stands for a constant without axes. */
export type Operand = Tensor | number;

type Step = (core: kernels.Exports) => void;

/** Arithmetic on constants is done while planning, since shapes depend on it. By the kernels' kinds. */
const FOLDS: Readonly<Record<number, (left: number, right: number) => number>> = {
  [kernels.ADD]: (left, right) => left + right,
  [kernels.SUBTRACT]: (left, right) => left - right,
  [kernels.MULTIPLY]: (left, right) => left * right,
  [kernels.DIVIDE]: (left, right) => left / right,
  [kernels.MAX]: Math.max,
  [kernels.MIN]: Math.min,
  [kernels.POWER]: Math.pow,
  [kernels.LESS]: (left, right) => Number(left < right),
  [kernels.EQUAL]: (left, right) => Number(left === right),
};

/** The kernel calls that run a graph on one input of one shape, and the memory that they need. */
export class Plan {
  readonly steps: Step[] = [];
  /** What the kernels' `floats` and `indices` hold before any run, by where it starts. */
  readonly constants: Map<number, Tensor["cells"]> = new Map();
  readonly tables: Map<number, Int32Array> = new Map();
  floatCount: number = 0;
  indexCount: number = 0;
  maxDepth: number = 1;
  /** So that a tensor that is used twice is gathered once. */
  private readonly starts: WeakMap<Tensor["cells"], number> = new WeakMap();

  /** A new block of `floats`. */
  allocate(shape: Shape): [start: number, tensor: Tensor] {
    const start = this.reserve(sizeOf(shape));
    return [start, placedAt(start, shape)];
  }

  /** Where a run has the tensor's values side by side. */
  startOf(tensor: Tensor): number {
    const { cells } = tensor;
    const known = this.starts.get(cells);
    if (known !== undefined) return known;
    if (!isConstant(tensor) && isConsecutive(cells)) return cells[0] ?? 0;
    const start = this.reserve(cells.length);
    this.starts.set(cells, start);
    if (cells instanceof Float64Array) {
      this.constants.set(start, cells);
    } else {
      const [table, count] = [this.addTable(cells), cells.length];
      this.steps.push((core) => core.gather(start, 0, table, count));
    }
    return start;
  }

  /** Like `select`, with a value for the positions that are out of range. */
  pad(tensor: Tensor, positions: readonly (Shape | undefined)[], value: number): Tensor {
    return select(tensor, positions, isConstant(tensor) ? value : this.startOf(scalar(value)));
  }

  concatenate(tensors: readonly Tensor[], axis: number): Tensor {
    const isFolded = tensors.every(isConstant);
    const across = (tensor: Tensor): string => `${tensor.shape.with(axis, 0)}`;
    const [first] = tensors;
    const misfit = tensors.find((tensor: Tensor): boolean => across(tensor) !== across(first));
    if (misfit)
      throw new InputError(`[${first.shape}] and [${misfit.shape}] cannot be joined on axis ${axis}`);
    const length = tensors.reduce((sum: number, { shape }: Tensor): number => sum + shape[axis], 0);
    const shape = first.shape.with(axis, length);
    const cells = new (isFolded ? Float64Array : Int32Array)(sizeOf(shape));
    const [rows, rowLength] = [sizeOf(shape.slice(0, axis)), sizeOf(shape.slice(axis))];
    let column = 0;
    for (const tensor of tensors) {
      const part = isFolded || !isConstant(tensor) ? tensor : placedAt(this.startOf(tensor), tensor.shape);
      const run = sizeOf(part.shape.slice(axis));
      for (let row = 0; row < rows; row++) {
        for (let index = 0; index < run; index++)
          cells[row * rowLength + column + index] = part.cells[row * run + index];
      }
      column += run;
    }
    return { ...first, shape, cells };
  }

  combine(kind: number, first: Operand, second: Operand): Tensor {
    const [left, right] = [tensorOf(first), tensorOf(second)];
    const shape = commonShape(left.shape, right.shape);
    const count = sizeOf(shape);
    if (isConstant(left) && isConstant(right)) {
      const isInteger = left.isInteger && (right.isInteger || Number.isInteger(second));
      const [lefts, rights] = [broadcast(left, shape).cells, broadcast(right, shape).cells];
      const round = isInteger ? Math.trunc : Math.fround;
      const cells = lefts.map((value: number, index: number) => round(FOLDS[kind](value, rights[index])));
      return { shape, cells, isInteger };
    }
    const step = right.cells.length === 1 ? 0 : 1;
    const leftAt = this.startOf(broadcast(left, shape));
    const rightAt = this.startOf(step === 0 ? right : broadcast(right, shape));
    const [start, result] = this.allocate(shape);
    this.steps.push((core) => core.combine(kind, start, leftAt, rightAt, step, count));
    return result;
  }

  transform(kind: number, tensor: Tensor): Tensor {
    const [inputsAt, count] = [this.startOf(tensor), tensor.cells.length];
    const [start, result] = this.allocate(tensor.shape);
    this.steps.push((core) => core.transform(kind, start, inputsAt, count));
    return result;
  }

  choose(test: Tensor, yes: Operand, no: Operand): Tensor {
    const operands = [test, tensorOf(yes), tensorOf(no)];
    const shape = commonShape(...operands.map((operand: Tensor): Shape => operand.shape));
    const spread = operands.map((operand: Tensor): Tensor => broadcast(operand, shape));
    if (spread.every(isConstant)) {
      const cells = spread[0].cells.map((value: number, index: number) => spread[value ? 1 : 2].cells[index]);
      return { ...spread[1], cells };
    }
    const [testsAt, yesAt, noAt] = spread.map((operand: Tensor): number => this.startOf(operand));
    const [start, result] = this.allocate(shape);
    const count = result.cells.length;
    this.steps.push((core) => core.choose(start, testsAt, yesAt, noAt, count));
    return result;
  }

  /** The axes stay, with a length of 1. */
  reduce(kind: number, tensor: Tensor, axes: Shape): Tensor {
    const kept = range(tensor.shape.length).filter((axis: number): boolean => !axes.includes(axis));
    if (tensor.cells.length === 0) throw new InputError(`[${tensor.shape}] is empty`);
    const inRows = transpose(tensor, [...kept, ...axes]);
    const shape = tensor.shape.map((length, axis) => (axes.includes(axis) ? 1 : length));
    const rows = sizeOf(shape);
    const length = tensor.cells.length / rows;
    const { cells } = inRows;
    if (cells instanceof Float64Array) {
      const fold = (start: number): number =>
        cells.subarray(start, start + length).reduce((left, right) => FOLDS[kind](left, right));
      return { ...tensor, shape, cells: Float64Array.from(range(rows, 0, length), fold) };
    }
    const inputsAt = this.startOf(inRows);
    const [start, result] = this.allocate(shape);
    this.steps.push((core) => core.reduce(kind, start, inputsAt, rows, length));
    return result;
  }

  mean(tensor: Tensor, axes: Shape): Tensor {
    const sums = this.reduce(kernels.ADD, tensor, axes);
    return this.combine(kernels.DIVIDE, sums, tensor.cells.length / sums.cells.length);
  }

  /** A row for each origin: the values of `source` at the offsets from it, times the matrix `weights`, plus `biases`. */
  multiply(
    source: Tensor,
    origins: Int32Array,
    offsets: Int32Array,
    weights: Tensor,
    biases: Operand,
  ): Tensor {
    const [depth, columns] = weights.shape;
    if (weights.shape.length !== 2 || depth !== offsets.length)
      throw new InputError(`rows of ${offsets.length} values do not fit weights of [${weights.shape}]`);
    const [rows, width] = [origins.length, padded(columns)];
    const layer = this.concatenate([weights, broadcast(tensorOf(biases), [1, columns])], 0);
    const layerAt = this.startOf(this.pad(layer, [undefined, range(width)], 0));
    const sourceAt = this.startOf(source);
    const originsAt = this.addTable(origins.map((origin: number): number => sourceAt + origin));
    const offsetsAt = this.addTable(offsets);
    const scratchAt = this.reserve(Math.min(rows, kernels.PATCHES_PER_PASS) * depth);
    const [start, result] = this.allocate([rows, width]);
    this.maxDepth = Math.max(this.maxDepth, depth);
    this.steps.push((core) =>
      core.multiplyPatches(layerAt, depth, width, originsAt, offsetsAt, scratchAt, start, rows),
    );
    return pick(result, [range(rows, 0, width), range(columns)]);
  }

  /** Over the last axis of `left`. */
  matrixProduct(left: Tensor, weights: Tensor, biases: Operand = 0): Tensor {
    const [outer, depth] = [left.shape.slice(0, -1), sizeOf(left.shape.slice(-1))];
    const [origins, offsets] = [outerSum([range(sizeOf(outer), 0, depth)]), outerSum([range(depth)])];
    return reshape(this.multiply(left, origins, offsets, weights, biases), [...outer, weights.shape[1]]);
  }

  private reserve(count: number): number {
    const start = this.floatCount;
    this.floatCount += padded(count);
    this.checkSize();
    return start;
  }

  private addTable(table: Int32Array): number {
    const start = this.indexCount;
    this.indexCount += table.length;
    this.checkSize();
    this.tables.set(start, table);
    return start;
  }

  private checkSize(): void {
    // The dense kernel lists each value of a pass in two words.
    if (this.floatCount + this.indexCount + 2 * kernels.PATCHES_PER_PASS * this.maxDepth > MAX_CELLS)
      throw new InputError(`the model needs more than the limit of ${MAX_CELLS / 2 ** 18} MiB`);
  }
}

function tensorOf(operand: Operand): Tensor {
  return typeof operand === "number" ? scalar(operand) : operand;
}

function padded(count: number): number {
  return Math.ceil(count / kernels.PANEL) * kernels.PANEL;
}

function placedAt(start: number, shape: Shape): Tensor {
  const cells = new Int32Array(sizeOf(shape));
  for (let index = 0; index < cells.length; index++) cells[index] = start + index;
  return { shape, cells };
}

function isConsecutive(cells: Tensor["cells"]): boolean {
  for (let index = 1; index < cells.length; index++) if (cells[index] !== cells[0] + index) return false;
  return true;
}
