import fc from "fast-check";
import { Random } from "../../src/core/random.js";
import type { Backend } from "../../src/core/tools.js";
import { Grid } from "../../src/grid/grid.js";

export const gridOf = (width: number, height: number, backend: Backend = "verify") =>
  new Grid({ width, height }, { backend });

export const allSquares = (grid: Grid) => Array.from({ length: grid.area }, (_, square) => square);

const OFFSETS = [
  [0, 0],
  [0, -1],
  [1, 0],
  [0, 1],
  [-1, 0],
];

/** The square itself, then north, east, south and west of it. */
export const around = ({ width, height }: Grid, square: number) =>
  OFFSETS.map(
    ([dx, dy]) =>
      ((Math.floor(square / width) + dy + height) % height) * width +
      (((square % width) + dx + width) % width),
  );

/** Relaxes every square until nothing changes. */
export function cheapest(grid: Grid, source: number, start: number, costOf: (square: number) => number) {
  const totals = allSquares(grid).map((square) => (square === source ? start : Infinity));
  for (const pending = [source]; pending.length > 0; ) {
    const square = pending.shift() as number;
    for (const next of around(grid, square).slice(1)) {
      if (totals[square] + costOf(next) >= totals[next]) continue;
      totals[next] = totals[square] + costOf(next);
      pending.push(next);
    }
  }
  return totals;
}

export const walksFrom = (grid: Grid, source: number, blocked?: Uint8Array) =>
  cheapest(grid, source, 0, (square) => (blocked?.[square] ? Infinity : 1));

const side = fc.oneof(fc.integer({ min: 1, max: 5 }), fc.integer({ min: 1, max: 24 }));
const longSide = fc.oneof(side, fc.integer({ min: 30, max: 70 }));

function sceneOf(width: number, height: number, seed: number) {
  const grid = gridOf(width, height);
  const random = new Random(seed);
  const density = random.between(0, 0.5);
  return {
    grid,
    random,
    squares: (most: number) =>
      Array.from({ length: random.integer(most + 1) }, () => random.integer(grid.area)),
    blocked: random.chance(0.2)
      ? undefined
      : Uint8Array.from(allSquares(grid), () => (random.chance(density) ? 1 + random.integer(255) : 0)),
    limit: random.chance(0.5) ? Infinity : random.integer(12),
  };
}

/** Runs a check on random maps under `verify`, so that it also proves the two backends equal. */
export function onRandomMaps(check: (scene: ReturnType<typeof sceneOf>) => void) {
  const property = fc.property(longSide, side, fc.boolean(), fc.nat(), (long, short, isWide, seed) => {
    check(isWide ? sceneOf(long, short, seed) : sceneOf(short, long, seed));
  });
  fc.assert(property, { seed: 2011, numRuns: 150 });
}
