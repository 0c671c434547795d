import { reserve } from "../../shared/memory";
import { bodyKey, bodyX, bodyY, resultEnds, results, targetKey, targetX, targetY } from "../buffers";
import { INDEX_COUNT, MAX_BODIES, MAX_RESULTS } from "../limits";
import { PointGrid } from "../point-grid";
import { candidateDistance, candidateSlot, rankCandidates, rankedSlot } from "./candidates";

/** Covers rounding where cells are chosen, so that a body right on the radius is still looked at. */
const SLACK = 1e-5;
const GROWTH = 1.5;

class BodyIndex {
  readonly grid: PointGrid = new PointGrid(MAX_BODIES);
  /** By slot. */
  readonly keys: StaticArray<f64> = reserve<f64>(MAX_BODIES);
}

const indexes: StaticArray<BodyIndex> = new StaticArray<BodyIndex>(INDEX_COUNT);
for (let index = 0; index < INDEX_COUNT; index++) indexes[index] = new BodyIndex();

/** Keeps the bodies now in the buffers for `findNearby`. */
export function indexBodies(index: i32, bodyCount: i32): void {
  const grid = indexes[index].grid;
  const keys = indexes[index].keys;
  grid.build(bodyX, bodyY, bodyCount);
  for (let slot = 0; slot < bodyCount; slot++) keys[slot] = bodyKey[grid.pointAt[slot]];
}

/**
 * Lists the `limit` nearest bodies within `radius` of each target in `results`, where `resultEnds` marks
 * each list's end. Returns how many targets there was room for.
 */
export function findNearby(index: i32, targetCount: i32, limit: i32, radius: f64): i32 {
  const grid = indexes[index].grid;
  const keys = indexes[index].keys;
  // A circle that at the mean density nearly always holds enough, and seldom many more.
  const guess = grid.spacing * sqrt((limit + 2 * sqrt<f64>(limit) + 1) / Math.PI);
  let end = 0;
  let target = 0;
  for (; target < targetCount && end + limit <= MAX_RESULTS; target++) {
    const count = gatherEnough(grid, keys, target, limit, guess, radius);
    const kept = min(count, limit);
    rankCandidates(count, kept, keys);
    for (let rank = 0; rank < kept; rank++) results[end + rank] = grid.pointAt[rankedSlot[rank]];
    end += kept;
    resultEnds[target] = end;
  }
  return target;
}

/** Widens the circle until it holds `limit` bodies, or all, or is as wide as it may be. */
function gatherEnough(
  grid: PointGrid,
  keys: StaticArray<f64>,
  target: i32,
  limit: i32,
  guess: f64,
  radius: f64,
): i32 {
  const x = targetX[target];
  const y = targetY[target];
  const outsideX = max(max(grid.left - x, x - grid.right), 0.0);
  const outsideY = max(max(grid.top - y, y - grid.bottom), 0.0);
  const outside = sqrt(outsideX * outsideX + outsideY * outsideY);
  if (limit >= grid.count - 1) return gather(grid, keys, target, radius);
  let beyond = guess;
  let count = gather(grid, keys, target, min(outside + beyond, radius));
  while (count < limit && outside + beyond < radius) {
    beyond *= GROWTH;
    count = gather(grid, keys, target, min(outside + beyond, radius));
  }
  return count;
}

function gather(grid: PointGrid, keys: StaticArray<f64>, target: i32, radius: f64): i32 {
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
      const distance = sqrt(offsetX * offsetX + offsetY * offsetY);
      // Written first and kept only if it counts: a branch here would be mispredicted half the time.
      candidateDistance[count] = distance;
      candidateSlot[count] = slot;
      count += i32(distance <= radius) & i32(keys[slot] !== ownKey);
    }
  }
  return count;
}
