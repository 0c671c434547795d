import type { Obstacles, Squares } from "./kernels.js";
import { MAX_AREA } from "./torus.js";

// WASM checks no bounds, so nothing reaches a kernel without passing through here.

const buffers: readonly ArrayBuffer[] = [new ArrayBuffer(4 * MAX_AREA), new ArrayBuffer(4 * MAX_AREA)];

/**
 * A checked copy, good until the next call; a kernel's second list takes `slot` 1. Copying here avoids
 * `TypedArray.set`, which is 40 times slower on some arrays.
 */
export function checkSquares(name: string, squares: Squares, area: number, slot: 0 | 1 = 0): Int32Array {
  const { length } = squares;
  if (!(length <= MAX_AREA)) throw new RangeError(`${name} must be a list of at most ${MAX_AREA} squares`);
  const copy = new Int32Array(buffers[slot], 0, length);
  for (let index = 0; index < length; index++) {
    const square = squares[index];
    if ((square | 0) !== square || square >>> 0 >= area) {
      throw new RangeError(`${name}: ${square} is not a square number from 0 to ${area - 1}`);
    }
    copy[index] = square;
  }
  return copy;
}

export function checkLength<List extends ArrayLike<number>>(name: string, list: List, length: number): List {
  if (list.length !== length) throw new RangeError(`${name} must hold ${length} values, not ${list.length}`);
  return list;
}

export function checkBytes(name: string, bytes: Uint8Array, area: number): Uint8Array {
  if (!(bytes instanceof Uint8Array)) throw new TypeError(`${name} must be a Uint8Array`);
  return checkLength(name, bytes, area);
}

export function checkObstacles(blocked: Uint8Array | undefined, area: number): Obstacles {
  return blocked === undefined ? null : checkBytes("blocked", blocked, area);
}

export function checkAtLeast(name: string, value: number, least: number): number {
  if (!(value >= least)) throw new RangeError(`${name} must be a number from ${least} up, not ${value}`);
  return value;
}

export function checkEachAtLeast(name: string, values: ArrayLike<number>, least: number): ArrayLike<number> {
  for (let index = 0; index < values.length; index++) checkAtLeast(name, values[index], least);
  return values;
}

export function checkWhole(name: string, value: number, most: number): number {
  if (Number.isInteger(value) && value >= 0 && value <= most) return value;
  throw new RangeError(`${name} must be a whole number from 0 to ${most}, not ${value}`);
}

/** No walk is longer than the largest map. */
export function checkSteps(name: string, steps: number = MAX_AREA): number {
  return Math.floor(Math.min(checkAtLeast(name, steps, 0), MAX_AREA));
}
