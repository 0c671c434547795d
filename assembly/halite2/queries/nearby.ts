import { loadVector, reserve } from "../../shared/memory";
import {
  bodyKey,
  bodyX,
  bodyY,
  crowdX,
  crowdY,
  resultEnds,
  results,
  targetKey,
  targetX,
  targetY,
} from "../buffers";
import { dot, laneBits, lanesBefore, offsets } from "../lanes";
import { INDEX_COUNT, MAX_BODIES, MAX_RESULTS } from "../limits";
import { PointGrid } from "../point-grid";
import { candidateDistance, candidateSlot, rankCandidates, rankedSlot } from "./candidates";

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
  readonly keys: StaticArray<f64> = reserve<f64>(MAX_BODIES);
}

const indexes: StaticArray<BodyIndex | null> = new StaticArray<BodyIndex | null>(INDEX_COUNT);
// WebAssembly's memory must not grow during a game. JavaScript waits, since 30 MB of arrays would start a collection.
if (ASC_FEATURE_SIMD) for (let index = 0; index < INDEX_COUNT; index++) indexes[index] = new BodyIndex();

/** Keeps the bodies now in the buffers for `findNearby`. */
export function indexBodies(index: i32, bodyCount: i32): void {
  if (indexes[index] === null) indexes[index] = new BodyIndex();
  const grid = (<BodyIndex>indexes[index]).grid;
  const keys = (<BodyIndex>indexes[index]).keys;
  grid.build(bodyX, bodyY, bodyCount);
  for (let slot = 0; slot < bodyCount; slot++) keys[slot] = bodyKey[grid.pointAt[slot]];
}

/**
 * Lists the `limit` nearest bodies within `radius` of each target in `results`, where `resultEnds` marks
 * each list's end. Returns how many targets there was room for.
 */
export function findNearby(index: i32, targetCount: i32, limit: i32, radius: f64): i32 {
  const grid = (<BodyIndex>indexes[index]).grid;
  const keys = (<BodyIndex>indexes[index]).keys;
  // A circle that at the mean density nearly always holds enough, and seldom many more.
  let guess = grid.spacing * sqrt((limit + 2 * sqrt<f64>(limit) + 1) / Math.PI);
  let end = 0;
  let target = 0;
  for (; target < targetCount && end + limit <= MAX_RESULTS; target++) {
    const outside = distanceOutside(grid, targetX[target], targetY[target]);
    let beyond = limit >= grid.count - 1 ? radius : guess;
    let count = gather(grid, keys, target, min(outside + beyond, radius));
    guess = max(guess * (count < limit ? AFTER_MISS : AFTER_HIT), LEAST_GUESS);
    while (count < limit && outside + beyond < radius) {
      beyond *= GROWTH;
      count = gather(grid, keys, target, min(outside + beyond, radius));
    }
    const kept = min(count, limit);
    rankCandidates(count, kept, keys);
    for (let rank = 0; rank < kept; rank++) results[end + rank] = grid.pointAt[rankedSlot[rank]];
    end += kept;
    resultEnds[target] = end;
  }
  return target;
}

/** For each target, counts the bodies within `radius` into `results`, and sums their places into `crowdX`, `crowdY`. */
export function findCrowds(index: i32, targetCount: i32, radius: f64): void {
  const grid = (<BodyIndex>indexes[index]).grid;
  const keys = (<BodyIndex>indexes[index]).keys;
  for (let target = 0; target < targetCount; target++) sumCrowd(grid, keys, target, radius);
}

/** Every other slot of a run goes into one sum and the rest into another, as a vector's two lanes do. */
function sumCrowd(grid: PointGrid, keys: StaticArray<f64>, target: i32, radius: f64): void {
  const x = targetX[target];
  const y = targetY[target];
  const ownKey = targetKey[target];
  const reach = radius + SLACK;
  const lastRow = grid.rowAt(y + reach);
  const left = grid.columnAt(x - reach);
  const right = grid.columnAt(x + reach) + 1;
  if (ASC_FEATURE_SIMD) {
    let counts = i64x2.splat(0);
    let sumsX = f64x2.splat(0);
    let sumsY = f64x2.splat(0);
    for (let row = grid.rowAt(y - reach); row <= lastRow; row++) {
      const end = grid.startOfCell(row, right);
      let slot = grid.startOfCell(row, left);
      do {
        const low = v128.and(
          inline.always(areWithin(grid, keys, slot, x, y, ownKey, radius)),
          lanesBefore(slot, end),
        );
        const high = v128.and(
          inline.always(areWithin(grid, keys, slot + 2, x, y, ownKey, radius)),
          lanesBefore(slot + 2, end),
        );
        counts = i64x2.sub(i64x2.sub(counts, low), high);
        sumsX = f64x2.add(
          f64x2.add(sumsX, v128.and(loadVector(grid.x, slot), low)),
          v128.and(loadVector(grid.x, slot + 2), high),
        );
        sumsY = f64x2.add(
          f64x2.add(sumsY, v128.and(loadVector(grid.y, slot), low)),
          v128.and(loadVector(grid.y, slot + 2), high),
        );
        slot += 4;
      } while (slot < end);
    }
    results[target] = i32(i64x2.extract_lane(counts, 0) + i64x2.extract_lane(counts, 1));
    crowdX[target] = f64x2.extract_lane(sumsX, 0) + f64x2.extract_lane(sumsX, 1);
    crowdY[target] = f64x2.extract_lane(sumsY, 0) + f64x2.extract_lane(sumsY, 1);
    return;
  }
  let count = 0;
  let evenX = 0.0;
  let evenY = 0.0;
  let oddX = 0.0;
  let oddY = 0.0;
  for (let row = grid.rowAt(y - reach); row <= lastRow; row++) {
    const start = grid.startOfCell(row, left);
    const end = grid.startOfCell(row, right);
    for (let slot = start; slot < end; slot++) {
      const offsetX = grid.x[slot] - x;
      const offsetY = grid.y[slot] - y;
      if (sqrt(offsetX * offsetX + offsetY * offsetY) > radius || keys[slot] === ownKey) continue;
      count++;
      if ((slot - start) & 1) {
        oddX += grid.x[slot];
        oddY += grid.y[slot];
      } else {
        evenX += grid.x[slot];
        evenY += grid.y[slot];
      }
    }
  }
  results[target] = count;
  crowdX[target] = evenX + oddX;
  crowdY[target] = evenY + oddY;
}

function areWithin(
  grid: PointGrid,
  keys: StaticArray<f64>,
  slot: i32,
  x: f64,
  y: f64,
  ownKey: f64,
  radius: f64,
): v128 {
  const offsetX = offsets(grid.x, slot, x);
  const offsetY = offsets(grid.y, slot, y);
  const distance = f64x2.sqrt(dot(offsetX, offsetY, offsetX, offsetY));
  return v128.and(
    f64x2.le(distance, f64x2.splat(radius)),
    f64x2.ne(loadVector(keys, slot), f64x2.splat(ownKey)),
  );
}

function distanceOutside(grid: PointGrid, x: f64, y: f64): f64 {
  if (x >= grid.left && x <= grid.right && y >= grid.top && y <= grid.bottom) return 0;
  const outsideX = max(max(grid.left - x, x - grid.right), 0.0);
  const outsideY = max(max(grid.top - y, y - grid.bottom), 0.0);
  return sqrt(outsideX * outsideX + outsideY * outsideY);
}

function gather(grid: PointGrid, keys: StaticArray<f64>, target: i32, radius: f64): i32 {
  const x = targetX[target];
  const y = targetY[target];
  const ownKey = targetKey[target];
  const reach = radius + SLACK;
  const lastRow = grid.rowAt(y + reach);
  const left = grid.columnAt(x - reach);
  const right = grid.columnAt(x + reach) + 1;
  let count = 0;
  for (let row = grid.rowAt(y - reach); row <= lastRow; row++) {
    const end = grid.startOfCell(row, right);
    if (ASC_FEATURE_SIMD) {
      for (let slot = grid.startOfCell(row, left); slot < end; slot += 2) {
        const offsetX = offsets(grid.x, slot, x);
        const offsetY = offsets(grid.y, slot, y);
        const distance = f64x2.sqrt(dot(offsetX, offsetY, offsetX, offsetY));
        const isOther = f64x2.ne(loadVector(keys, slot), f64x2.splat(ownKey));
        const kept = laneBits(v128.and(f64x2.le(distance, f64x2.splat(radius)), isOther), slot, end);
        // Written first and kept only if they count: a branch here would be mispredicted half the time.
        candidateDistance[count] = f64x2.extract_lane(distance, 0);
        candidateSlot[count] = slot;
        count += kept & 1;
        candidateDistance[count] = f64x2.extract_lane(distance, 1);
        candidateSlot[count] = slot + 1;
        count += kept >> 1;
      }
      continue;
    }
    for (let slot = grid.startOfCell(row, left); slot < end; slot++) {
      const offsetX = grid.x[slot] - x;
      const offsetY = grid.y[slot] - y;
      const distance = sqrt(offsetX * offsetX + offsetY * offsetY);
      candidateDistance[count] = distance;
      candidateSlot[count] = slot;
      count += i32(distance <= radius) & i32(keys[slot] !== ownKey);
    }
  }
  return count;
}
