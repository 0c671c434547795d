import { addressAt, floats } from "../floats";

/** For `combine`. Those up to `MIN` have vector instructions, and comparisons give 1 or 0. */
export const ADD: i32 = 0;
export const SUBTRACT: i32 = 1;
export const MULTIPLY: i32 = 2;
export const DIVIDE: i32 = 3;
export const MAX: i32 = 4;
export const MIN: i32 = 5;
export const POWER: i32 = 6;
export const LESS: i32 = 7;
export const EQUAL: i32 = 8;

/** For `transform`. */
export const ABS: i32 = 0;
export const SQRT: i32 = 1;
export const EXP: i32 = 2;
export const LOG: i32 = 3;
export const TANH: i32 = 4;
export const SIGMOID: i32 = 5;
export const SOFTPLUS: i32 = 6;
export const ERF: i32 = 7;

/** Beyond this, the error function is 1 in f32. */
const ERF_SATURATION: f64 = 4;

/** With a `rightStep` of 0 rather than 1, every left value meets the same right one. */
export function combine(
  kind: i32,
  outputsAt: i32,
  leftAt: i32,
  rightAt: i32,
  rightStep: i32,
  count: i32,
): void {
  let index = 0;
  if (ASC_FEATURE_SIMD) {
    const outputs = addressAt(outputsAt);
    const left = addressAt(leftAt);
    const right = addressAt(rightAt);
    for (; kind <= MIN && index + 4 <= count; index += 4) {
      const byte = <usize>index * 4;
      const others = rightStep === 0 ? v128.load32_splat(right) : v128.load(right + byte);
      v128.store(outputs + byte, inline.always(combineLanes(kind, v128.load(left + byte), others)));
    }
  }
  const all = floats;
  for (; index < count; index++)
    all[outputsAt + index] = combineOne(kind, all[leftAt + index], all[rightAt + index * rightStep]);
}

function combineLanes(kind: i32, left: v128, right: v128): v128 {
  if (kind === ADD) return f32x4.add(left, right);
  if (kind === SUBTRACT) return f32x4.sub(left, right);
  if (kind === MULTIPLY) return f32x4.mul(left, right);
  if (kind === DIVIDE) return f32x4.div(left, right);
  return kind === MAX ? f32x4.pmax(left, right) : f32x4.pmin(left, right);
}

function combineOne(kind: i32, left: f32, right: f32): f32 {
  if (kind === ADD) return left + right;
  if (kind === SUBTRACT) return left - right;
  if (kind === MULTIPLY) return left * right;
  if (kind === DIVIDE) return left / right;
  if (kind === MAX) return left < right ? right : left;
  if (kind === MIN) return right < left ? right : left;
  if (kind === POWER) return <f32>JSMath.pow(<f64>left, <f64>right);
  if (kind === LESS) return left < right ? 1 : 0;
  return left === right ? 1 : 0;
}

export function transform(kind: i32, outputsAt: i32, inputsAt: i32, count: i32): void {
  const all = floats;
  for (let index = 0; index < count; index++)
    all[outputsAt + index] = <f32>transformOne(kind, <f64>all[inputsAt + index]);
}

function transformOne(kind: i32, value: f64): f64 {
  if (kind === ABS) return Math.abs(value);
  if (kind === SQRT) return Math.sqrt(value);
  if (kind === EXP) return JSMath.exp(value);
  if (kind === LOG) return JSMath.log(value);
  if (kind === TANH) return JSMath.tanh(value);
  if (kind === SIGMOID) return 1 / (1 + JSMath.exp(-value));
  if (kind === SOFTPLUS) return Math.max(value, 0) + JSMath.log1p(JSMath.exp(-Math.abs(value)));
  return erf(value);
}

/** By the series whose terms all have one sign, so that none cancel. */
function erf(value: f64): f64 {
  if (Math.abs(value) > ERF_SATURATION) return value > 0 ? 1 : -1;
  const square = value * value;
  let term: f64 = 1;
  let sum: f64 = 1;
  for (let odd: f64 = 3; term > sum * 1e-9; odd += 2) {
    term *= (2 * square) / odd;
    sum += term;
  }
  return (2 / Math.sqrt(Math.PI)) * JSMath.exp(-square) * value * sum;
}

export function choose(outputsAt: i32, testsAt: i32, yesAt: i32, noAt: i32, count: i32): void {
  const all = floats;
  for (let index = 0; index < count; index++)
    all[outputsAt + index] = all[(all[testsAt + index] !== 0 ? yesAt : noAt) + index];
}

/** Combines the values of each row. Sums are kept in f64, since a row may be a whole board. */
export function reduce(kind: i32, outputsAt: i32, inputsAt: i32, rows: i32, length: i32): void {
  const all = floats;
  for (let row = 0; row < rows; row++) {
    const start = inputsAt + row * length;
    let result = <f64>all[start];
    for (let at = start + 1; at < start + length; at++) {
      if (kind === ADD) result += <f64>all[at];
      else result = <f64>combineOne(kind, <f32>result, all[at]);
    }
    all[outputsAt + row] = <f32>result;
  }
}
