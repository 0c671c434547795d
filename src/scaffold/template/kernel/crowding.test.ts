import assert from "node:assert/strict";
import { test } from "node:test";
import { type Point, Random } from "halyard";
import { createKernels } from "./crowding.js";

// The verify backend runs both versions, and throws if they differ in any bit.
const kernels = createKernels({ backend: "verify" }, { width: 10, height: 10 });

test("a unit counts for less the further away it is, measured across the edge", () => {
  const spots = [0, 2, 9].map((x: number): Point => ({ x, y: 0 }));
  assert.deepEqual([...kernels.crowding(spots, [{ x: 0, y: 0 }])], [1, 0.2, 0.5]);
});

test("the backends agree on random scenes", () => {
  const random = new Random(1);
  const scatter = (length: number): Point[] =>
    Array.from({ length }, (): Point => ({ x: random.next() * 10, y: random.next() * 10 }));
  for (const count of [0, 1, 2, 7, 5000, 3]) {
    assert.equal(kernels.crowding(scatter(count), scatter(random.integer(50))).length, count);
  }
});
