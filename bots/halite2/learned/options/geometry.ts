import type { Point } from "halyard/halite2";

export function squaredGap(one: Point, other: Point): number {
  const across = other.x - one.x;
  const down = other.y - one.y;
  return across * across + down * down;
}

export function gap(one: Point, other: Point): number {
  return Math.sqrt(squaredGap(one, other));
}

/** The point `length` along the way from `from` to `to`. */
export function towards(from: Point, to: Point, length: number): Point {
  const share = length / (gap(from, to) || 1);
  return { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
}

/** How near two bodies come in a turn, squared, if both fly straight. */
export function squaredMiss(from: Point, to: Point, otherFrom: Point, otherTo: Point): number {
  const across = otherFrom.x - from.x;
  const down = otherFrom.y - from.y;
  const closingX = to.x - otherTo.x + across;
  const closingY = to.y - otherTo.y + down;
  const closing = across * closingX + down * closingY;
  const time = closing <= 0 ? 0 : Math.min(closing / (closingX * closingX + closingY * closingY), 1);
  const missX = across - time * closingX;
  const missY = down - time * closingY;
  return missX * missX + missY * missY;
}

export function nearestTo<Body extends Point>(place: Point, bodies: readonly Body[]): Body | null {
  let nearest: Body | null = null;
  let least = Number.POSITIVE_INFINITY;
  for (const body of bodies) {
    const squared = squaredGap(place, body);
    if (squared >= least || body === place) continue;
    nearest = body;
    least = squared;
  }
  return nearest;
}

/** The `count` items that cost least, cheapest first. */
export function cheapest<Item>(
  items: readonly Item[],
  count: number,
  costOf: (item: Item) => number,
): Item[] {
  const kept: Item[] = [];
  const costs: number[] = [];
  for (const item of items) {
    const cost = costOf(item);
    if (kept.length === count && cost >= costs[count - 1]) continue;
    let place = Math.min(kept.length, count - 1);
    for (; place > 0 && costs[place - 1] > cost; place--) {
      kept[place] = kept[place - 1];
      costs[place] = costs[place - 1];
    }
    kept[place] = item;
    costs[place] = cost;
  }
  return kept;
}

/** A smooth count: each body adds 1 at the place itself, falling to 0 at `radius`. */
export function presence(place: Point, bodies: readonly Point[], radius: number): number {
  let sum = 0;
  for (const body of bodies) sum += Math.max(1 - squaredGap(place, body) / (radius * radius), 0);
  return sum;
}
