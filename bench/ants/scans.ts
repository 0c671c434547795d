import type { Grid } from "../../src/grid/grid.js";
import type { BenchCase, Suite } from "../suite.js";
import { onBothBackends } from "./scenes.js";

const SIDE = 50;

/** Four territories, each of the squares within 14 steps of its home. */
function territories(grid: Grid): Uint8Array {
  const homes = [grid.square(12, 12), grid.square(37, 12), grid.square(12, 37), grid.square(37, 37)];
  const field = grid.distanceField(homes, { limit: 14 });
  return Uint8Array.from(
    { length: grid.area },
    (_: unknown, square: number): number => field.source(square) + 1,
  );
}

function scanCase(name: string, scan: (grid: Grid, owners: Uint8Array) => unknown): BenchCase {
  const prepare = (grid: Grid): (() => unknown) => {
    const owners = territories(grid);
    return (): unknown => scan(grid, owners);
  };
  const variants = (): Record<string, () => unknown> =>
    onBothBackends({ width: SIDE, height: SIDE }, prepare);
  return { name, scene: `${SIDE}x${SIDE}`, variants };
}

export const suite: Suite = (): BenchCase[] => [
  scanCase("borders", (grid: Grid, owners: Uint8Array): unknown => grid.border(owners, 1)),
  scanCase("neighbour masks", (grid: Grid, owners: Uint8Array): unknown => grid.neighbourMasks(owners, 1)),
  scanCase("neighbour sums", (grid: Grid, owners: Uint8Array): unknown => grid.neighbourSums(owners)),
];
