/** The official engine's distances. Doubles decide when they can, and 80-bit floats when it is close. */
import { Extended } from "./imitation/extended.js";
import type { Vector } from "./imitation/vector.js";

/** Well above what doubles can lose in a distance on the largest map. */
export const DOUBT = 1e-9;

export function roughDistance(from: Vector, to: Vector): number {
  const dx = from.x - to.x;
  const dy = from.y - to.y;
  return Math.sqrt(dx * dx + dy * dy);
}

/** A quick test that errs only towards true. */
export function mayBeWithin(from: Vector, to: Vector, limit: number): boolean {
  const dx = from.x - to.x;
  const dy = from.y - to.y;
  return dx * dx + dy * dy <= (limit + DOUBT) * (limit + DOUBT);
}

export function squaredLength(x: Extended, y: Extended): Extended {
  return x.times(x).plus(y.times(y));
}

function squaredDistance(from: Vector, to: Vector): Extended {
  return squaredLength(from.exactX.minus(to.exactX), from.exactY.minus(to.exactY));
}

export function exactDistance(from: Vector, to: Vector): number {
  return Math.sqrt(squaredDistance(from, to).toDouble());
}

export function isWithin(from: Vector, to: Vector, limit: number): boolean {
  const slack = limit - roughDistance(from, to);
  return Math.abs(slack) > DOUBT ? slack > 0 : exactDistance(from, to) <= limit;
}

/** Like `isWithin`, for the rules that compare squares and so round differently. */
export function isWithinBySquares(from: Vector, to: Vector, limit: number): boolean {
  const slack = limit - roughDistance(from, to);
  if (Math.abs(slack) > DOUBT) return slack > 0;
  return squaredDistance(from, to).isAtMost(Extended.of(limit * limit));
}
