import { INDEX_COUNT, MAX_BODIES, MAX_RESULTS } from "../../limits.js";
import { bodyKey, bodyX, bodyY, resultEnds, results, targetKey, targetX, targetY } from "../buffers.js";
import { PointGrid } from "../point-grid.js";
import { candidateDistance, candidateSlot, rankCandidates, rankedSlot } from "./candidates.js";

/** Covers rounding where cells are chosen, so that a body right on the radius is still looked at. */
const SLACK = 1e-5;
const GROWTH = 1.6;
/** Ships bunch, so the first radius is learnt from each search. These settle at one retry in eight. */
const AFTER_MISS = 1.1;
const AFTER_HIT = 0.985;
const LEAST_GUESS = 1.0;

class BodyIndex {
  readonly grid: PointGrid = new PointGrid(MAX_BODIES);
  /** By slot. */
  readonly keys: Float64Array = new Float64Array(MAX_BODIES);
}

const indexes: (BodyIndex | null)[] = new Array(INDEX_COUNT).fill(null);

/** Keeps the bodies now in the buffers for `findNearby`. */
export function indexBodies(index: number, bodyCount: number): void {
  indexes[index] ??= new BodyIndex();
  const { grid, keys } = indexes[index];
  grid.build(bodyX, bodyY, bodyCount);
  for (let slot = 0; slot < bodyCount; slot++) keys[slot] = bodyKey[grid.pointAt[slot]];
}

/**
 * Lists the `limit` nearest bodies within `radius` of each target in `results`, where `resultEnds` marks
 * each list's end. Returns how many targets there was room for.
 */
export function findNearby(index: number, targetCount: number, limit: number, radius: number): number {
  const { grid, keys } = indexes[index] as BodyIndex;
  // A circle that at the mean density nearly always holds enough, and seldom many more.
  let guess = grid.spacing * Math.sqrt((limit + 2 * Math.sqrt(limit) + 1) / Math.PI);
  let end = 0;
  let target = 0;
  for (; target < targetCount && end + limit <= MAX_RESULTS; target++) {
    const outside = distanceOutside(grid, targetX[target], targetY[target]);
    let beyond = limit >= grid.count - 1 ? radius : guess;
    let count = gather(grid, keys, target, Math.min(outside + beyond, radius));
    guess = Math.max(guess * (count < limit ? AFTER_MISS : AFTER_HIT), LEAST_GUESS);
    while (count < limit && outside + beyond < radius) {
      beyond *= GROWTH;
      count = gather(grid, keys, target, Math.min(outside + beyond, radius));
    }
    const kept = Math.min(count, limit);
    rankCandidates(count, kept, keys);
    for (let rank = 0; rank < kept; rank++) results[end + rank] = grid.pointAt[rankedSlot[rank]];
    end += kept;
    resultEnds[target] = end;
  }
  return target;
}

function distanceOutside(grid: PointGrid, x: number, y: number): number {
  if (x >= grid.left && x <= grid.right && y >= grid.top && y <= grid.bottom) return 0;
  const outsideX = Math.max(Math.max(grid.left - x, x - grid.right), 0.0);
  const outsideY = Math.max(Math.max(grid.top - y, y - grid.bottom), 0.0);
  return Math.sqrt(outsideX * outsideX + outsideY * outsideY);
}

function gather(grid: PointGrid, keys: Float64Array, target: number, radius: number): number {
  const x = targetX[target];
  const y = targetY[target];
  const ownKey = targetKey[target];
  const reach = radius + SLACK;
  const lastRow = grid.rowAt(y + reach);
  let count = 0;
  for (let row = grid.rowAt(y - reach); row <= lastRow; row++) {
    const end = grid.endOfRun(row, x + reach);
    for (let slot = grid.startOfRun(row, x - reach); slot < end; slot++) {
      const offsetX = grid.x[slot] - x;
      const offsetY = grid.y[slot] - y;
      const distance = Math.sqrt(offsetX * offsetX + offsetY * offsetY);
      // Written first and kept only if it counts: a branch here would be mispredicted half the time.
      candidateDistance[count] = distance;
      candidateSlot[count] = slot;
      count += Number(distance <= radius) & Number(keys[slot] !== ownKey);
    }
  }
  return count;
}
