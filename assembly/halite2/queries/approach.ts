import { loadVector, reserve } from "../../shared/memory";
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
import { dot, offsets } from "../lanes";
import { MAX_BODIES, MAX_RESULTS } from "../limits";
import { PointGrid } from "../point-grid";

/** Covers rounding in the midpoints, so that a pair right on the limit is still looked at. */
const SLACK = 1e-5;

/** Where each body is half way through the turn. It never strays further from there than half its speed. */
const middleX: StaticArray<f64> = reserve<f64>(MAX_BODIES);
const middleY: StaticArray<f64> = reserve<f64>(MAX_BODIES);
const middles: PointGrid = new PointGrid(MAX_BODIES);
const partners: StaticArray<i32> = reserve<i32>(MAX_BODIES);
let topSpeed = 0.0;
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
    if (speedOf(body) > fastest) fastest = speedOf(body);
  }
  middles.build(middleX, middleY, bodyCount);
  topSpeed = fastest;
  nextBody = 0;
}

/** Lists the next pairs that come within `distance`, in order of the first body. 0 when none are left. */
export function findApproaches(distance: f64): i32 {
  let count = 0;
  for (; nextBody < middles.count && count + middles.count <= MAX_RESULTS; nextBody++) {
    const partnerCount = gatherPartners(nextBody, distance + (speedOf(nextBody) + topSpeed) / 2 + SLACK);
    for (let partner = 0; partner < partnerCount; partner++) {
      count += i32(inline.always(record(nextBody, partners[partner], distance, count)));
    }
  }
  return count;
}

function speedOf(body: i32): f64 {
  return sqrt(bodyVelocityX[body] * bodyVelocityX[body] + bodyVelocityY[body] * bodyVelocityY[body]);
}

/** The later bodies whose midpoints are within `reach` of this one's. */
function gatherPartners(body: i32, reach: f64): i32 {
  const x = middleX[body];
  const y = middleY[body];
  const lastRow = middles.rowAt(y + reach);
  const left = middles.columnAt(x - reach);
  const right = middles.columnAt(x + reach) + 1;
  let count = 0;
  for (let row = middles.rowAt(y - reach); row <= lastRow; row++) {
    const end = middles.startOfCell(row, right);
    let slot = middles.startOfCell(row, left);
    if (ASC_FEATURE_SIMD) {
      // Four slots at a time, wanted or not: most runs are that short, so the loop's end is seldom mispredicted.
      do {
        const others = loadVector(middles.pointAt, slot);
        const low = inline.always(areInReach(slot, x, y, reach));
        const high = inline.always(areInReach(slot + 2, x, y, reach));
        const isWanted = v128.and(
          i32x4.gt_s(others, i32x4.splat(body)),
          i32x4.gt_s(i32x4.splat(end - slot), i32x4(0, 1, 2, 3)),
        );
        const kept = i32x4.bitmask(v128.and(v128.shuffle<i32>(low, high, 0, 2, 4, 6), isWanted));
        partners[count] = i32x4.extract_lane(others, 0);
        partners[count + (kept & 1)] = i32x4.extract_lane(others, 1);
        partners[count + popcnt(kept & 3)] = i32x4.extract_lane(others, 2);
        partners[count + popcnt(kept & 7)] = i32x4.extract_lane(others, 3);
        count += popcnt(kept);
        slot += 4;
      } while (slot < end);
      continue;
    }
    for (; slot < end; slot++) {
      const offsetX = middles.x[slot] - x;
      const offsetY = middles.y[slot] - y;
      const other = middles.pointAt[slot];
      partners[count] = other;
      count += i32(offsetX * offsetX + offsetY * offsetY <= reach * reach) & i32(other > body);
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
