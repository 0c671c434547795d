import type { Size } from "../../core/match.js";
import {
  NONE,
  OBSTACLE,
  type Obstacles,
  ONE_STEP,
  type Routes,
  type Squares,
  UNREACHED,
} from "../kernels.js";
import { MOVES, Torus } from "../torus.js";
import { cells, Flood } from "./flood.js";

export function search(
  size: Size,
  sources: Squares,
  blocked: Obstacles,
  limit: number,
  until: number,
): Int32Array {
  const flood = new Flood(size, blocked);
  for (let source = 0; source < sources.length; source++) flood.seed(sources[source], source);
  while ((until === NONE || cells[until] === UNREACHED) && flood.grow(limit));
  return cells.slice(0, size.width * size.height);
}

export function routes(
  size: Size,
  starts: Squares,
  goals: Squares,
  blocked: Obstacles,
  limit: number,
): Routes {
  const torus = new Torus(size);
  const flood = new Flood(size, blocked);
  const distances = new Int32Array(starts.length);
  const steps = new Uint8Array(starts.length);
  for (let walk = 0; walk < starts.length; walk++) {
    if (walk === 0 || goals[walk] !== goals[walk - 1]) {
      if (walk > 0) flood.rewind();
      flood.seed(goals[walk], 0);
    }
    const start = starts[walk];
    while (cells[start] === UNREACHED && flood.grow(limit));
    const cell = cells[start];
    distances[walk] = cell === UNREACHED || cell === OBSTACLE ? NONE : cell >>> 16;
    if (distances[walk] <= 0) continue;
    for (const step of MOVES) {
      if (cells[torus.neighbour(start, step)] === ((cell - ONE_STEP) | 0)) steps[walk] |= 1 << step;
    }
  }
  return { distances, steps };
}
