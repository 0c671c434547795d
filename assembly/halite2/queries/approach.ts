import { loadVector, reserve, storeVector } from "../../shared/memory";
import {
  bodyVelocityX,
  bodyVelocityY,
  bodyX,
  bodyY,
  resultDistance,
  resultPartner,
  results,
  resultTime,
} from "../buffers";
import { appendSlots, dot, fourBits, offsets } from "../lanes";
import { MAX_BODIES, MAX_RESULTS } from "../limits";
import { PointGrid } from "../point-grid";

/** Covers rounding in the midpoints, so that a pair right on the limit is still looked at. */
export const SLACK = 1e-5;

/** Where each body is half way through the turn. It never strays further from there than half its speed. */
const middleX: StaticArray<f64> = reserve<f64>(MAX_BODIES);
const middleY: StaticArray<f64> = reserve<f64>(MAX_BODIES);
export const middles: PointGrid = new PointGrid(MAX_BODIES);
export const speeds: StaticArray<f64> = reserve<f64>(MAX_BODIES);
export let topSpeed: f64 = 0;
let nextBody = 0;

/** `offset` leads from the first body to the second; `closing` is the first's velocity less the second's. */
export function closestTime(offsetX: f64, offsetY: f64, closingX: f64, closingY: f64): f64 {
  const along = offsetX * closingX + offsetY * closingY;
  const speedSquared = closingX * closingX + closingY * closingY;
  if (along <= 0) return 0;
  return along >= speedSquared ? 1 : along / speedSquared;
}

export function distanceAt(offsetX: f64, offsetY: f64, closingX: f64, closingY: f64, time: f64): f64 {
  const gapX = offsetX - closingX * time;
  const gapY = offsetY - closingY * time;
  return sqrt(gapX * gapX + gapY * gapY);
}

/** Prepares `findApproaches` for the moving bodies now in the buffers. */
export function indexMotions(bodyCount: i32): void {
  let fastest = 0.0;
  for (let body = 0; body < bodyCount; body++) {
    middleX[body] = bodyX[body] + bodyVelocityX[body] / 2;
    middleY[body] = bodyY[body] + bodyVelocityY[body] / 2;
    speeds[body] = sqrt(
      bodyVelocityX[body] * bodyVelocityX[body] + bodyVelocityY[body] * bodyVelocityY[body],
    );
    if (speeds[body] > fastest) fastest = speeds[body];
  }
  middles.build(middleX, middleY, bodyCount);
  topSpeed = fastest;
  nextBody = 0;
}

/**
 * Lists the next pairs that come within `distance`, in order of the first body, which is one of the
 * first `firstCount`. 0 when none are left.
 */
export function findApproaches(distance: f64, firstCount: i32): i32 {
  let count = 0;
  while (count === 0 && nextBody < firstCount) {
    let pairCount = 0;
    for (; nextBody < firstCount && pairCount + middles.count <= MAX_RESULTS; nextBody++) {
      pairCount = gatherPairs(nextBody, distance + (speeds[nextBody] + topSpeed) / 2 + SLACK, pairCount);
    }
    for (let pair = 0; pair < pairCount; pair++) {
      const second = middles.pointAt[resultPartner[pair]];
      count += i32(inline.always(record(results[pair], second, distance, count)));
    }
  }
  return count;
}

/** Adds to the first `start` pairs this body with the slot of each later one whose midpoint is within `reach`. */
function gatherPairs(body: i32, reach: f64, start: i32): i32 {
  const x = middleX[body];
  const y = middleY[body];
  const lastRow = middles.rowAt(y + reach);
  const left = middles.columnAt(x - reach);
  const right = middles.columnAt(x + reach) + 1;
  let count = start;
  for (let row = middles.rowAt(y - reach); row <= lastRow; row++) {
    const end = middles.startOfCell(row, right);
    let slot = middles.startOfCell(row, left);
    if (ASC_FEATURE_SIMD) {
      do {
        const low = inline.always(areInReach(slot, x, y, reach));
        const high = inline.always(areInReach(slot + 2, x, y, reach));
        const later = i32x4.bitmask(i32x4.gt_s(loadVector(middles.pointAt, slot), i32x4.splat(body)));
        storeVector(results, count, i32x4.splat(body));
        const kept = inline.always(fourBits(low, high, slot, end)) & later;
        count = inline.always(appendSlots(resultPartner, count, slot, kept));
        slot += 4;
      } while (slot < end);
      continue;
    }
    for (; slot < end; slot++) {
      const offsetX = middles.x[slot] - x;
      const offsetY = middles.y[slot] - y;
      results[count] = body;
      resultPartner[count] = slot;
      count +=
        i32(offsetX * offsetX + offsetY * offsetY <= reach * reach) & i32(middles.pointAt[slot] > body);
    }
  }
  return count;
}

function areInReach(slot: i32, x: f64, y: f64, reach: f64): v128 {
  const offsetX = offsets(middles.x, slot, x);
  const offsetY = offsets(middles.y, slot, y);
  return f64x2.le(dot(offsetX, offsetY, offsetX, offsetY), f64x2.splat(reach * reach));
}

/** Writes the pair as result number `place`, and says whether it is close enough to keep. */
function record(first: i32, second: i32, limit: f64, place: i32): bool {
  const offsetX = bodyX[second] - bodyX[first];
  const offsetY = bodyY[second] - bodyY[first];
  const closingX = bodyVelocityX[first] - bodyVelocityX[second];
  const closingY = bodyVelocityY[first] - bodyVelocityY[second];
  const time = closestTime(offsetX, offsetY, closingX, closingY);
  const distance = distanceAt(offsetX, offsetY, closingX, closingY, time);
  results[place] = first;
  resultPartner[place] = second;
  resultTime[place] = time;
  resultDistance[place] = distance;
  return distance <= limit;
}
