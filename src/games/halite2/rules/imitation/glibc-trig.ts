/**
 * Imitates `sincos` in glibc 2.36 on a processor with fused multiply-add, which rounds the wrong way for
 * about one angle in 400. The method is the library's: take out quarter turns, look up the nearest multiple
 * of 1/128, and correct it with a short series. The errors follow from the order of the operations.
 */
import { type Direction, directionError, exactDirection } from "./exact-trig.js";
import { sumError } from "./vector.js";

const TABLE_STEPS = 128;
/** The library's fitted series in the angle's square: for the sine less the angle, and for one less the cosine. */
const SINE_SERIES: readonly number[] = [-0.16666666666666488, 0.008333332142857223];
const VERSINE_SERIES: readonly number[] = [1 / 2, -0.04166666666666644, 0.001388888740079376];
/** Below this the library takes a sine straight from a longer series. */
const SMALL_SINE_LIMIT = 0.126;
const SMALL_SINE_SERIES: readonly number[] = [
  -1 / 6,
  0.008333333333332329,
  -0.00019841269834414642,
  2.755729806860771e-6,
  -2.5022014848318398e-8,
];
const DIRECT_LIMIT = 0.85546875;
const COMPLEMENT_LIMIT = 2.426265;
/** A sum this large has no room for a fraction. */
const ROUNDER: number = 1.5 * 2 ** 52;

const QUARTER: number = Math.PI / 2;
const QUARTER_LOW: number = exactDirection(QUARTER).cos;
const QUARTER_LOWEST: number = directionError(QUARTER).cos;

interface TableEntry extends Direction {
  readonly error: Direction;
}

const table: TableEntry[] = [];

export function glibcDirection(radians: number): Direction {
  if (radians < DIRECT_LIMIT) return smallDirection(radians, 0);
  if (radians < COMPLEMENT_LIMIT) {
    const complement = QUARTER - radians;
    const high = complement + QUARTER_LOW;
    const { cos, sin } = smallDirection(high, complement - high + QUARTER_LOW);
    return { cos: sin, sin: cos };
  }
  const quarters = fused(radians, 2 / Math.PI, ROUNDER) - ROUNDER;
  let direction = smallDirection(...takeOutQuarters(radians, quarters));
  for (let turn = 0; turn < quarters % 4; turn++) direction = { cos: -direction.sin, sin: direction.cos };
  return direction;
}

/** A quarter turn is cut into four pieces, so that the first three products are exact. */
function takeOutQuarters(radians: number, quarters: number): [high: number, low: number] {
  const first = Math.fround(QUARTER);
  const third = Math.fround(QUARTER_LOW);
  const rough = radians - quarters * first - quarters * (QUARTER - first);
  const fine = -quarters * third;
  const finest = -quarters * (QUARTER_LOW - third + QUARTER_LOWEST);
  const high = rough + fine + finest;
  return [high, sumError(rough, fine, rough + fine) + sumError(rough + fine, finest, high)];
}

function smallDirection(high: number, low: number): Direction {
  if (high < 0) {
    const { cos, sin } = smallDirection(-high, -low);
    return { cos, sin: -sin };
  }
  const index = Math.round(high * TABLE_STEPS);
  const angle = index / TABLE_STEPS;
  table[index] ??= { ...exactDirection(angle), error: directionError(angle) };
  return {
    cos: cosineNear(table[index], high - angle + low),
    sin: high < SMALL_SINE_LIMIT ? smallSine(high, low) : sineNear(table[index], high - angle, low),
  };
}

function cosineNear({ cos, sin, error }: TableEntry, offset: number): number {
  const square = offset * offset;
  const sine = fused(offset * square, polynomial(SINE_SERIES, square), offset);
  const versine = square * polynomial(VERSINE_SERIES, square);
  return cos + fused(-sin, sine, fused(-cos, versine, fused(-sine, error.sin, error.cos)));
}

function sineNear({ cos, sin, error }: TableEntry, offset: number, low: number): number {
  const square = offset * offset;
  const sine = offset + fused(offset * square, polynomial(SINE_SERIES, square), low);
  const versine = fused(offset, low, square * polynomial(VERSINE_SERIES, square));
  return sin + fused(cos, sine, fused(-sin, versine, fused(sine, error.cos, error.sin)));
}

function smallSine(high: number, low: number): number {
  const square = high * high;
  return high + fused(fused(polynomial(SMALL_SINE_SERIES, square), high, -low / 2), square, low);
}

function polynomial(coefficients: readonly number[], x: number): number {
  return coefficients.reduceRight((sum: number, next: number): number => fused(sum, x, next));
}

/** `left * right + addend` without rounding the product, whose error comes from the factors' halves. */
function fused(left: number, right: number, addend: number): number {
  const product = left * right;
  const leftHead = upperHalf(left);
  const rightHead = upperHalf(right);
  const leftTail = left - leftHead;
  const rightTail = right - rightHead;
  const productError =
    leftHead * rightHead - product + leftHead * rightTail + leftTail * rightHead + leftTail * rightTail;
  const sum = product + addend;
  return sum + (sumError(product, addend, sum) + productError);
}

function upperHalf(value: number): number {
  const spread = value * (2 ** 27 + 1);
  return spread - (spread - value);
}
