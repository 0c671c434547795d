import { distance, MAX_THRUST, type Point } from "halyard/halite2";

export const AT_REST: Point = { x: 0, y: 0 };

/** The point `length` along the way from one point to another. */
export function stepTowards(from: Point, to: Point, length: number): Point {
  const share = length / (distance(from, to) || 1);
  return { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
}

/** The velocity that stops `gap` short of a point, or gets as near to that as it can. */
export function velocityTowards(from: Point, to: Point, gap: number): Point {
  const length = distance(from, to);
  const share = Math.min(Math.max(length - gap, 0), MAX_THRUST) / (length || 1);
  return { x: (to.x - from.x) * share, y: (to.y - from.y) * share };
}

export function turned({ x, y }: Point, degrees: number): Point {
  const cosine = Math.cos((degrees * Math.PI) / 180);
  const sine = Math.sin((degrees * Math.PI) / 180);
  return { x: x * cosine - y * sine, y: x * sine + y * cosine };
}

export function shifted(place: Point, by: Point, times: number = 1): Point {
  return { x: place.x + by.x * times, y: place.y + by.y * times };
}

/** 1 at a gap of 0, and a quarter at `width`, on either side. */
export function closeness(gap: number, width: number): number {
  const spread = 1 + (gap * gap) / (width * width);
  return 1 / (spread * spread);
}
