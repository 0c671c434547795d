import assert from "node:assert/strict";
import { test } from "node:test";
import { Random, selectBackend } from "halyard";
import { kernels } from "./assembly/crowding.ts?wasm";

// The verify backend runs both backends with checks on, and throws if they differ in any bit.
const { crowding } = selectBackend(kernels, { backend: "verify" });

test("a unit counts for less the further away it is, measured across the edge", () => {
  assert.deepEqual([...crowding([0, 0, 2, 0, 9, 0], [0, 0], 10, 10)], [1, 0.2, 0.5]);
});

test("it agrees with the plain formula on random scenes", () => {
  const random = new Random(1);
  for (const count of [0, 1, 7, 500]) {
    const units = Array.from({ length: count }, (): number[] => [random.next(), random.next()]);
    const expected = units.reduce(
      (sum: number, [x, y]: number[]): number => sum + 1 / (1 + x * x + y * y),
      0,
    );
    assert.deepEqual([...crowding([0, 0], units.flat(), 10, 10)], [expected]);
  }
});
