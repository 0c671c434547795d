import { MAX_BODIES, MAX_RESULTS } from "../../limits.js";
import {
  bodyVelocityX,
  bodyVelocityY,
  bodyX,
  bodyY,
  resultDistance,
  resultPartner,
  results,
  resultTime,
} from "../buffers.js";
import { PointGrid } from "../point-grid.js";

/** Covers rounding in the midpoints, so that a pair right on the limit is still looked at. */
const SLACK = 1e-5;

/** Where each body is half way through the turn. It never strays further from there than half its speed. */
const middleX: Float64Array = new Float64Array(MAX_BODIES);
const middleY: Float64Array = new Float64Array(MAX_BODIES);
const middles: PointGrid = new PointGrid(MAX_BODIES);
const partners: Int32Array = new Int32Array(MAX_BODIES);
let topSpeed = 0.0;
let nextBody = 0;

/** `offset` leads from the first body to the second; `closing` is the first's velocity less the second's. */
export function closestTime(offsetX: number, offsetY: number, closingX: number, closingY: number): number {
  const along = offsetX * closingX + offsetY * closingY;
  const speedSquared = closingX * closingX + closingY * closingY;
  if (along <= 0) return 0;
  return along >= speedSquared ? 1 : along / speedSquared;
}

export function distanceAt(
  offsetX: number,
  offsetY: number,
  closingX: number,
  closingY: number,
  time: number,
): number {
  const gapX = offsetX - closingX * time;
  const gapY = offsetY - closingY * time;
  return Math.sqrt(gapX * gapX + gapY * gapY);
}

/** Prepares `findApproaches` for the moving bodies now in the buffers. */
export function indexMotions(bodyCount: number): void {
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
export function findApproaches(distance: number): number {
  let count = 0;
  for (; nextBody < middles.count && count + middles.count <= MAX_RESULTS; nextBody++) {
    const partnerCount = gatherPartners(nextBody, distance + (speedOf(nextBody) + topSpeed) / 2 + SLACK);
    for (let partner = 0; partner < partnerCount; partner++) {
      if (record(nextBody, partners[partner], distance, count)) count++;
    }
  }
  return count;
}

function speedOf(body: number): number {
  return Math.sqrt(bodyVelocityX[body] * bodyVelocityX[body] + bodyVelocityY[body] * bodyVelocityY[body]);
}

/** The later bodies whose midpoints are within `reach` of this one's. */
function gatherPartners(body: number, reach: number): number {
  const x = middleX[body];
  const y = middleY[body];
  const lastRow = middles.rowAt(y + reach);
  let count = 0;
  for (let row = middles.rowAt(y - reach); row <= lastRow; row++) {
    const end = middles.endOfRun(row, x + reach);
    for (let slot = middles.startOfRun(row, x - reach); slot < end; slot++) {
      const offsetX = middles.x[slot] - x;
      const offsetY = middles.y[slot] - y;
      const other = middles.pointAt[slot];
      partners[count] = other;
      count += Number(offsetX * offsetX + offsetY * offsetY <= reach * reach) & Number(other > body);
    }
  }
  return count;
}

/** Writes the pair as result number `place`, and says whether it is close enough to keep. */
function record(first: number, second: number, limit: number, place: number): boolean {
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
