import { InputError } from "../../core/errors.js";

export type Shape = readonly number[];

/**
 * A value while a graph is planned. Its cells, in row-major order, are either the numbers of a constant or, as an
 * `Int32Array`, the places where a run will have them. So moving values about costs a run nothing.
 */
export interface Tensor {
  readonly shape: Shape;
  readonly cells: Float64Array | Int32Array;
  /** Whole numbers divide without a remainder. */
  readonly isInteger?: boolean;
}

/** For one tensor, and for all that a plan holds. */
export const MAX_CELLS: number = 2 ** 26;
const MAX_AXES = 8;
/** An offset for padding: any sum with it is negative, and fits 32 bits. */
const OUTSIDE: number = -2 * MAX_CELLS;

export function sizeOf(shape: Shape): number {
  const size = shape.reduce((product: number, length: number): number => product * length, 1);
  const areLengths = shape.every((length: number): boolean => Number.isInteger(length) && length >= 0);
  if (!areLengths || shape.length > MAX_AXES)
    throw new InputError(`[${shape}] is not a shape of up to ${MAX_AXES} axes`);
  if (size > MAX_CELLS) throw new InputError(`[${shape}] has more than the limit of ${MAX_CELLS} values`);
  return size;
}

export function range(count: number, start: number = 0, step: number = 1): number[] {
  return Array.from({ length: sizeOf([count]) }, (_: unknown, index: number): number => start + index * step);
}

export function stridesOf(shape: Shape): number[] {
  return shape.map((_: number, axis: number): number => sizeOf(shape.slice(axis + 1)));
}

export function isConstant({ cells }: Tensor): boolean {
  return cells instanceof Float64Array;
}

export function scalar(value: number): Tensor {
  return { shape: [], cells: Float64Array.of(value) };
}

export function integers(values: readonly number[]): Tensor {
  return { shape: [values.length], cells: Float64Array.from(values), isInteger: true };
}

/** Counts a negative axis from the end. */
export function axisOf(axis: number, rank: number): number {
  if (!(axis >= -rank && axis < rank)) throw new InputError(`there is no axis ${axis} among ${rank}`);
  return axis < 0 ? axis + rank : axis;
}

/** Every sum of one offset from each list, with the last list changing fastest. */
export function outerSum(lists: readonly (readonly number[])[]): Int32Array {
  const sums = new Int32Array(sizeOf(lists.map((list: readonly number[]): number => list.length)));
  let count = 1;
  for (const list of lists) {
    // Backwards, so that no sum is overwritten before it is read.
    for (let old = count - 1; old >= 0; old--) {
      const base = sums[old];
      for (let index = 0; index < list.length; index++) sums[old * list.length + index] = base + list[index];
    }
    count *= list.length;
  }
  return sums;
}

/** The cells at the `outerSum` of the lists, and `fill` where that is negative. */
export function pick(tensor: Tensor, lists: readonly (readonly number[])[], fill: number = 0): Tensor {
  const picks = outerSum(lists);
  const source = tensor.cells;
  const cells = isConstant(tensor) ? new Float64Array(picks.length) : picks;
  for (let index = 0; index < picks.length; index++)
    cells[index] = picks[index] < 0 ? fill : source[picks[index]];
  return { ...tensor, shape: lists.map((list: readonly number[]): number => list.length), cells };
}

/** Keeps the given positions along each axis, or all where there are none. Those out of range get the cell `fill`. */
export function select(tensor: Tensor, positions: readonly (Shape | undefined)[], fill?: number): Tensor {
  const lists = stridesOf(tensor.shape).map((stride: number, axis: number): number[] => {
    const length = tensor.shape[axis];
    return (positions[axis] ?? range(length)).map((position: number): number => {
      if (position >= 0 && position < length) return position * stride;
      if (fill === undefined)
        throw new InputError(`[${tensor.shape}] has no position ${position} on axis ${axis}`);
      return OUTSIDE;
    });
  });
  return pick(tensor, lists, fill);
}

export function along(tensor: Tensor, axis: number, positions: Shape): Tensor {
  return select(tensor, [...Array(axis), positions]);
}

export function reshape(tensor: Tensor, shape: Shape): Tensor {
  if (sizeOf(shape) !== tensor.cells.length)
    throw new InputError(`[${tensor.shape}] cannot become [${shape}]`);
  return { ...tensor, shape };
}

export function transpose(tensor: Tensor, order: Shape): Tensor {
  const strides = stridesOf(tensor.shape);
  if (`${order.toSorted()}` !== `${range(strides.length)}`)
    throw new InputError(`[${order}] is no order for the axes of [${tensor.shape}]`);
  return pick(
    tensor,
    order.map((axis: number): number[] => range(tensor.shape[axis], 0, strides[axis])),
  );
}

/** The shape to which all of them broadcast. */
export function commonShape(...shapes: readonly Shape[]): number[] {
  const rank = Math.max(...shapes.map((shape: Shape): number => shape.length));
  return range(rank, -rank).map((axis: number): number => {
    const lengths = new Set(shapes.map((shape: Shape): number => shape.at(axis) ?? 1));
    lengths.delete(1);
    if (lengths.size > 1) throw new InputError(`the shapes [${shapes.join("] and [")}] do not fit together`);
    return [...lengths][0] ?? 1;
  });
}

export function broadcast(tensor: Tensor, shape: Shape): Tensor {
  if (`${tensor.shape}` === `${shape}`) return tensor;
  const own = [...range(shape.length - tensor.shape.length, 1, 0), ...tensor.shape];
  const positions = shape.map((length: number, axis: number): number[] =>
    range(length, 0, own[axis] === 1 ? 0 : 1),
  );
  return select(reshape(tensor, own), positions);
}
