import type { Grid } from "halyard/ants";

/** A way to move the map onto itself: turn or mirror it about square 0, then shift square 0 to `origin`. */
export interface Transform {
  /** Bit 0 negates x, bit 1 negates y, and bit 2 first exchanges them. */
  readonly orientation: number;
  readonly origin: number;
}

export function orientedX(orientation: number, x: number, y: number): number {
  return (orientation & 4 ? y : x) * (orientation & 1 ? -1 : 1);
}

export function orientedY(orientation: number, x: number, y: number): number {
  return (orientation & 4 ? x : y) * (orientation & 2 ? -1 : 1);
}

export function imageOf(grid: Grid, { orientation, origin }: Transform, square: number): number {
  const x = grid.x(square);
  const y = grid.y(square);
  return grid.square(
    grid.x(origin) + orientedX(orientation, x, y),
    grid.y(origin) + orientedY(orientation, x, y),
  );
}

/** The transform of this orientation that takes one square to another. */
export function transformBetween(grid: Grid, orientation: number, from: number, to: number): Transform {
  const x = grid.x(from);
  const y = grid.y(from);
  const origin = grid.square(
    grid.x(to) - orientedX(orientation, x, y),
    grid.y(to) - orientedY(orientation, x, y),
  );
  return { orientation, origin };
}

export function keyOf({ orientation, origin }: Transform): number {
  return origin * 8 + orientation;
}

function compose(grid: Grid, first: Transform, second: Transform): Transform {
  // Where the point (1, 2) goes tells all eight orientations apart.
  const x = orientedX(first.orientation, 1, 2);
  const y = orientedY(first.orientation, 1, 2);
  const endX = orientedX(second.orientation, x, y);
  const endY = orientedY(second.orientation, x, y);
  const orientation = (endX < 0 ? 1 : 0) | (endY < 0 ? 2 : 0) | (Math.abs(endX) === 2 ? 4 : 0);
  return { orientation, origin: imageOf(grid, second, first.origin) };
}

/** Every transform that a sequence of these makes, without the identity; null if there are more than `most`. */
export function closureOf(grid: Grid, transforms: readonly Transform[], most: number): Transform[] | null {
  const group: Map<number, Transform> = new Map([[0, { orientation: 0, origin: 0 }]]);
  for (const member of group.values()) {
    for (const transform of transforms) {
      const product = compose(grid, member, transform);
      group.set(keyOf(product), product);
    }
    if (group.size > most) return null;
  }
  return [...group.values()].slice(1);
}
