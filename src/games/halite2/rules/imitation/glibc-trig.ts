/**
 * Imitates `sincos` in glibc 2.28 and later (x86-64, no fused multiply-add), which rounds the wrong way for
 * about one angle in 400. The method is the library's: take out quarter turns, look up the nearest multiple
 * of 1/128, and correct it with a short series. The errors follow from the order of the operations.
 */
import { type Direction, directionError, exactDirection } from "./exact-trig.js";
import { sumError } from "./vector.js";

const TABLE_STEPS = 128;
/** Below this the library takes a sine straight from a polynomial, whose coefficients these are. */
const POLYNOMIAL_LIMIT = 0.126;
const SINE_COEFFICIENTS: readonly number[] = [
  -1 / 6,
  0.008333333333332329,
  -0.00019841269834414642,
  2.755729806860771e-6,
  -2.5022014848318398e-8,
];
const DIRECT_LIMIT = 0.85546875;
const COMPLEMENT_LIMIT = 2.426265;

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
  const quarters = Math.round(radians / QUARTER);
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
    sin: high < POLYNOMIAL_LIMIT ? polynomialSine(high, low) : sineNear(table[index], high - angle, low),
  };
}

function cosineNear({ cos, sin, error }: TableEntry, offset: number): number {
  const sine = offset + sineLessAngle(offset);
  return cos + (error.cos - sine * error.sin - cos * versine(offset) - sin * sine);
}

function sineNear({ cos, sin, error }: TableEntry, offset: number, low: number): number {
  const sine = offset + (low + sineLessAngle(offset));
  return sin + (error.sin + sine * error.cos - sin * (offset * low + versine(offset)) + cos * sine);
}

function sineLessAngle(angle: number): number {
  const square = angle * angle;
  return angle * square * (-1 / 6 + square / 120);
}

/** One less the cosine. */
function versine(angle: number): number {
  const square = angle * angle;
  return square * (1 / 2 + square * (-1 / 24 + square / 720));
}

function polynomialSine(high: number, low: number): number {
  const square = high * high;
  const series = SINE_COEFFICIENTS.reduceRight((sum: number, next: number): number => sum * square + next);
  return high + ((series * high - low / 2) * square + low);
}
