import { createHash } from "node:crypto";
import { describe, expect, it } from "vitest";
import { Random } from "../../src/core/random.js";
import { Bitboard } from "../../src/grid/bitboard.js";
import type { Grid } from "../../src/grid/grid.js";
import { runWithin } from "../../src/runtime/interrupt.js";
import { allSquares, gridOf } from "./brute-force.js";

/** Calls every kernel, on input that depends only on the map's size. */
function everyKernel(grid: Grid) {
  const random = new Random(grid.area);
  const squares = (count: number) => Array.from({ length: count }, () => random.integer(grid.area));
  const blocked = Uint8Array.from(allSquares(grid), () => +random.chance(0.2));
  const values = allSquares(grid).map(() => random.next());
  const [ours, theirs] = [squares(30), squares(30)];
  return [
    () => grid.neighbourMasks(blocked, 1),
    () => grid.border(blocked, 1),
    () => grid.neighbourSums(values),
    () => grid.influence(values, { decay: 0.5, rounds: 3, blocked }),
    () => grid.distanceField(ours, { blocked }),
    () => grid.costField(ours, values),
    () => grid.routes(ours, theirs, { blocked }),
    () => grid.assign(ours, theirs, { blocked }),
    () => grid.assign(ours, theirs),
    () => grid.stamp(ours, { radius2: 77 }),
    () => grid.coverage(ours, { radius2: 5, steps: 1 }),
    () => grid.countAround(grid.bitboard(theirs), ours, { radius2: 500 }),
  ];
}

const runAll = (grid: Grid) => everyKernel(grid).map((kernel) => kernel());

describe("at the capacity", () => {
  it.each([
    [256, 256],
    [255, 256],
    [256, 1],
    [1, 256],
  ])("stamps and counts every square of %ix%i", (width, height) => {
    const grid = gridOf(width, height);
    const last = grid.area - 1;
    for (const radius2 of [77, 9000, Infinity]) {
      const within = allSquares(grid).filter((square) => grid.distance2(square, last) <= radius2);
      expect(grid.stamp([last], { radius2 }).squares().join()).toBe(within.join());
      expect([...grid.countAround(grid.bitboard(allSquares(grid)), [last], { radius2 })]).toEqual([
        within.length,
      ]);
    }
    const even = allSquares(grid).filter((square) => square % 2 === 0);
    expect(grid.stamp(even, { radius2: 0 }).squares().join()).toBe(even.join());
    expect(grid.distanceField(allSquares(grid)).source(last)).toBe(last);
  });

  it("places a stamp on the first and last square of every row, at every width", () => {
    for (let width = 1; width <= 256; width++) {
      const grid = gridOf(width, 256, "wasm");
      for (const x of [0, width - 1]) {
        const column = Array.from({ length: 256 }, (_, y) => y * width + x);
        expect(grid.stamp(column, { radius2: 0 }).squares().join()).toBe(column.join());
      }
    }
  });

  it("pairs large crowds in the open as it does on foot", () => {
    const grid = gridOf(90, 70);
    const random = new Random(5);
    const seekers = Array.from({ length: 1500 }, () => random.integer(grid.area / 2));
    const targets = Array.from({ length: 1100 }, () => random.integer(grid.area));
    for (const limit of [3, Infinity]) {
      const onFoot = grid.assign(seekers, targets, { limit, blocked: new Uint8Array(grid.area) });
      expect(grid.assign(seekers, targets, { limit })).toEqual(onFoot);
    }
  });

  it("runs every kernel alike on both backends", () => {
    expect(() => runAll(gridOf(256, 256, "verify"))).not.toThrow();
  });

  it("follows a walk of more than 32,767 steps", () => {
    // A staircase that winds round the torus, shifted a little on each lap.
    const grid = gridOf(256, 255);
    const blocked = new Uint8Array(grid.area).fill(1);
    const walk = [0];
    for (let step = 0; step < 40_000; step++) {
      const isTurning = step % 510 >= 507;
      walk.push(grid.neighbour(walk[step], isTurning || step % 2 === 0 ? 2 : 3));
    }
    for (const square of walk) blocked[square] = 0;
    const field = grid.distanceField([0], { blocked });
    const farthest = field
      .distances()
      .reduce((most, length) => (length < Infinity && length > most ? length : most));
    expect(farthest).toBeGreaterThan(32_768);
    const end = field.distances().indexOf(farthest);
    expect(field.pathFrom(end)?.length).toBe(farthest);
    expect(grid.routes([end], [0], { blocked }).distances[0]).toBe(farthest);
  });
});

describe.each(["wasm", "ts"] as const)("one %s instance for all", (backend) => {
  it("leaves kept results alone, and gives the same ones after calls were cut off", () => {
    const digest = (results: unknown[]) =>
      results.map((result) => {
        const text = JSON.stringify(result instanceof Bitboard ? result.squares() : result);
        return createHash("md5").update(text).digest("hex");
      });
    const kept = runAll(gridOf(37, 21, backend));
    const expected = digest(kept);
    for (const kernel of everyKernel(gridOf(200, 150, backend))) {
      const finished = runWithin(3, () => {
        for (;;) kernel();
      });
      expect([finished, digest(runAll(gridOf(37, 21, backend)))]).toEqual([false, expected]);
    }
    expect(digest(kept)).toEqual(expected);
  });
});

it("names the argument at fault", () => {
  const grid = gridOf(4, 3);
  const ones = Array(12).fill(1);
  expect(() => gridOf(257, 3)).toThrow("from 1 to 256 squares, not 257x3");
  for (const square of [12, -1, 0.5, Number.NaN]) {
    expect(() => grid.distanceField([square])).toThrow(
      `sources: ${square} is not a square number from 0 to 11`,
    );
  }
  expect(() => grid.stamp(new Int32Array(65_537), { radius2: 1 })).toThrow("at most 65536");
  expect(() => grid.stamp([0], { radius2: -1 })).toThrow("radius2");
  expect(() => grid.distanceField([0], { limit: Number.NaN })).toThrow("limit");
  expect(() => grid.distanceField([0], { blocked: new Uint8Array(11) })).toThrow(
    "blocked must hold 12 values, not 11",
  );
  expect(() => grid.border(ones as never, 1)).toThrow("labels must be a Uint8Array");
  expect(() => grid.costField([0], ones.with(3, -1))).toThrow("costs");
  expect(() => grid.routes([0, 1], [2])).toThrow("goals must hold 2 values");
  expect(() => grid.countAround(gridOf(3, 4).bitboard([]), [0], { radius2: 1 })).toThrow("3x4, not 4x3");
});
