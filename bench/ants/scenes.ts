import type { Size } from "../../src/core/match.js";
import { Random } from "../../src/core/random.js";
import { Grid } from "../../src/grid/grid.js";
import { MAX_SIDE } from "../../src/grid/torus.js";

/** One player's view of a position. The lists are in row-major order, as the engine sends them. */
export interface Scene extends Size {
  readonly water: Uint8Array;
  readonly ants: readonly number[];
  readonly enemies: readonly number[];
  readonly food: readonly number[];
}

const WATER_SHARE = 0.2;
const SQUARES_AN_ANT = 6.5;

export function randomScene(side: number, antCount: number): Scene {
  const squares = new Random(side).shuffle([...Array(side * side).keys()]);
  const take = (count: number): number[] =>
    squares.splice(0, count).sort((first: number, second: number): number => first - second);
  const water = new Uint8Array(side * side);
  for (const square of take(WATER_SHARE * water.length)) water[square] = 1;
  return {
    width: side,
    height: side,
    water,
    ants: take(antCount),
    enemies: take(antCount / 4),
    food: take(antCount / 4),
  };
}

/** Equally crowded at every size, so that 10,000 ants just fit the largest map. Null for more than fit. */
export function crowdedScene(antCount: number): Scene | null {
  const side = Math.ceil(Math.sqrt(antCount * SQUARES_AN_ANT));
  return side > MAX_SIDE ? null : randomScene(side, antCount);
}

/** The same job on each backend, through the public `Grid`: checks, copies and fresh results included. */
export function onBothBackends(
  size: Size,
  prepare: (grid: Grid) => () => unknown,
): Record<string, () => unknown> {
  return {
    wasm: prepare(new Grid(size, { backend: "wasm" })),
    ts: prepare(new Grid(size, { backend: "ts" })),
  };
}
