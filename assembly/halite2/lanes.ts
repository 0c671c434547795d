// Arithmetic on two f64 values at once. Each lane is rounded exactly as a single number is.
import { loadVector, reserve, storeVector } from "../shared/memory";

export function dot(firstX: v128, firstY: v128, secondX: v128, secondY: v128): v128 {
  return f64x2.add(f64x2.mul(firstX, secondX), f64x2.mul(firstY, secondY));
}

export function cross(firstX: v128, firstY: v128, secondX: v128, secondY: v128): v128 {
  return f64x2.sub(f64x2.mul(firstX, secondY), f64x2.mul(firstY, secondX));
}

export function square(value: v128): v128 {
  return f64x2.mul(value, value);
}

/** Two values from `index` on, less `origin`. */
export function offsets(values: StaticArray<f64>, index: i32, origin: f64): v128 {
  return f64x2.sub(loadVector(values, index), f64x2.splat(origin));
}

/** A bit for each true lane, but for a second lane that lies past the end of the run. */
export function laneBits(truths: v128, index: i32, end: i32): i32 {
  return i64x2.bitmask(truths) & (1 | (i32(index + 1 < end) << 1));
}

/** True in each lane whose slot, from `index` on, comes before `end`. */
export function lanesBefore(index: i32, end: i32): v128 {
  return i32x4.gt_s(i32x4.splat(end - index), i32x4(0, 0, 1, 1));
}

// A search takes four slots of a run at a time, wanted or not: most runs are that short, so the loop's end is
// seldom mispredicted.

/** A bit for each of the four slots from `index` on that comes before `end` and is true in `low` or `high`. */
export function fourBits(low: v128, high: v128, index: i32, end: i32): i32 {
  return i32x4.bitmask(v128.shuffle<i32>(low, high, 0, 2, 4, 6)) & ((1 << min(end - index, 4)) - 1);
}

/** For each value of four bits, the places of its ones. */
const placesOfOnes: StaticArray<i32> = reserve<i32>(4 * 16);
for (let bits = 0; bits < 16; bits++) {
  for (let left = bits, at = 4 * bits; left !== 0; left &= left - 1) placesOfOnes[at++] = ctz(left);
}

/** Adds to a list of `count` slots those from `index` on whose bits are set, and returns the new count. */
export function appendSlots(list: StaticArray<i32>, count: i32, index: i32, bits: i32): i32 {
  storeVector(list, count, i32x4.add(i32x4.splat(index), loadVector(placesOfOnes, 4 * bits)));
  return count + popcnt(bits);
}
