import type { Routes, Squares } from "./kernels.js";

/** Hands the walks to the kernel sorted by goal, so that each goal is searched once, and restores their order. */
export function routesByGoal(
  starts: Squares,
  goals: Squares,
  kernel: (starts: Squares, goals: Squares) => Routes,
): Routes {
  const count = starts.length;
  const keys = new Uint32Array(count);
  for (let walk = 0; walk < count; walk++) keys[walk] = (goals[walk] << 16) | walk;
  keys.sort();
  const sorted = kernel(
    keys.map((key: number): number => starts[key & 0xffff]),
    keys.map((key: number): number => key >>> 16),
  );
  const routes = { distances: new Int32Array(count), steps: new Uint8Array(count) };
  for (let index = 0; index < count; index++) {
    routes.distances[keys[index] & 0xffff] = sorted.distances[index];
    routes.steps[keys[index] & 0xffff] = sorted.steps[index];
  }
  return routes;
}
