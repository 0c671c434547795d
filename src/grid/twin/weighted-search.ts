import type { Size } from "../../core/match.js";
import { type CostCells, NONE, type Squares } from "../kernels.js";
import { EAST, MAX_AREA, NORTH, SOUTH, WEST } from "../torus.js";
import { Heap } from "./heap.js";

const entryCosts: Float64Array = new Float64Array(MAX_AREA);

export function weightedSearch(
  { width, height }: Size,
  sources: Squares,
  starts: ArrayLike<number>,
  costs: ArrayLike<number>,
  limit: number,
): CostCells {
  const area = width * height;
  const totals = new Float64Array(area).fill(Number.POSITIVE_INFINITY);
  const origins = new Int32Array(area).fill(NONE);
  const steps = new Uint8Array(area);
  const heap = new Heap();
  entryCosts.set(costs);

  const spread = (from: number, to: number, stepBack: number): void => {
    const total = totals[from] + entryCosts[to];
    if (total >= totals[to] || total > limit) return;
    totals[to] = total;
    origins[to] = origins[from];
    steps[to] = stepBack;
    heap.push(total, to);
  };

  for (let source = 0; source < sources.length; source++) {
    const square = sources[source];
    if (starts[source] >= totals[square] || starts[source] > limit) continue;
    totals[square] = starts[source];
    origins[square] = source;
    heap.push(starts[source], square);
  }
  while (heap.size > 0) {
    const total = heap.lowestKey();
    const square = heap.pop();
    if (total > totals[square]) continue;
    const x = square % width;
    spread(square, square < width ? square - width + area : square - width, SOUTH);
    spread(square, x === width - 1 ? square - x : square + 1, WEST);
    spread(square, square + width >= area ? x : square + width, NORTH);
    spread(square, x === 0 ? square + width - 1 : square - 1, EAST);
  }
  return { totals, origins, steps };
}
