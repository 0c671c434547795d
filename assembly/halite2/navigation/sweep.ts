import { loadVector } from "../../shared/memory";
import { cosines, sines } from "../buffers";
import { dot } from "../lanes";
import { DEGREES, MAX_THRUST } from "../limits";
import { eitherHits, firstHit, hits, NONE } from "./obstacles";
import { isOnMap, lengthOf, SAFETY_MARGIN, ships } from "./scene";

export const STAY = 0;

const HALF_TURN = 180;

/** The search for one ship's move. Costs are squared distances from the aim, less that of staying. */
class Sweep {
  x: f64 = 0;
  y: f64 = 0;
  aimX: f64 = 0;
  aimY: f64 = 0;
  bestCost: f64 = 0;
  bestMove: i32 = 0;
}

const sweep: Sweep = new Sweep();

/**
 * The move that ends nearest the aim, which is relative to the ship, and hits none of the gathered
 * obstacles. `STAY` if there is none. With `mustMove`, staying is the last resort.
 */
export function bestMove(ship: i32, aimX: f64, aimY: f64, mustMove: bool): i32 {
  sweep.x = ships.x[ship];
  sweep.y = ships.y[ship];
  sweep.aimX = aimX;
  sweep.aimY = aimY;
  sweep.bestCost = mustMove || firstHit(0, 0) !== NONE ? f64.POSITIVE_INFINITY : 0;
  sweep.bestMove = STAY;
  const distance = lengthOf(aimX, aimY);
  const below = angleBelow(aimX, aimY);
  const ideal = distance >= MAX_THRUST ? MAX_THRUST : i32(distance + 0.5);
  for (let thrust = ideal; thrust >= 1 && canImprove(thrust, distance); thrust--) tryThrust(thrust, below);
  for (let thrust = ideal + 1; thrust <= MAX_THRUST && canImprove(thrust, distance); thrust++) {
    tryThrust(thrust, below);
  }
  return sweep.bestMove;
}

function canImprove(thrust: i32, distance: f64): bool {
  return thrust * (thrust - 2 * distance) < sweep.bestCost;
}

function tryThrust(thrust: i32, below: i32): void {
  turnUntilFree(thrust, below, -1);
  turnUntilFree(thrust, below + 1, 1);
}

/** Costs rise as the angle turns away from the aim, so the first free angle is the best on its side. */
function turnUntilFree(thrust: i32, start: i32, step: i32): void {
  for (let turned = 0; turned < HALF_TURN; turned++) {
    const angle = wrapped(start + step * turned);
    const moveX = thrust * cosines[angle];
    const moveY = thrust * sines[angle];
    const cost = thrust * thrust - 2 * (moveX * sweep.aimX + moveY * sweep.aimY);
    if (cost >= sweep.bestCost) return;
    if (!isOnMap(sweep.x + moveX, sweep.y + moveY, SAFETY_MARGIN)) continue;
    const blocker = firstHit(moveX, moveY);
    if (blocker === NONE) {
      sweep.bestCost = cost;
      sweep.bestMove = thrust * DEGREES + angle;
      return;
    }
    turned += countBlocked(blocker, thrust, angle, step);
  }
}

/** What blocks one angle nearly always blocks the next. Counts those after `angle`. */
function countBlocked(blocker: i32, thrust: f64, angle: i32, step: i32): i32 {
  const leastGain = (thrust * thrust - sweep.bestCost) / 2;
  let count = 0;
  if (ASC_FEATURE_SIMD) {
    for (let pair = step > 0 ? angle + 1 : angle - 2; u32(pair) < u32(DEGREES - 1); pair += 2 * step) {
      const moveX = f64x2.mul(f64x2.splat(thrust), loadVector(cosines, pair));
      const moveY = f64x2.mul(f64x2.splat(thrust), loadVector(sines, pair));
      const gain = dot(moveX, moveY, f64x2.splat(sweep.aimX), f64x2.splat(sweep.aimY));
      const blocked = i64x2.bitmask(
        v128.and(inline.always(eitherHits(blocker, moveX, moveY)), f64x2.gt(gain, f64x2.splat(leastGain))),
      );
      if (blocked !== 0b11) return count + ((step > 0 ? blocked : blocked >> 1) & 1);
      count += 2;
    }
    return count;
  }
  for (let next = angle + step; next >= 0 && next < DEGREES; next += step, count++) {
    const moveX = thrust * cosines[next];
    const moveY = thrust * sines[next];
    if (moveX * sweep.aimX + moveY * sweep.aimY <= leastGain || !hits(blocker, moveX, moveY)) break;
  }
  return count;
}

function wrapped(angle: i32): i32 {
  if (angle < 0) return angle + DEGREES;
  return angle >= DEGREES ? angle - DEGREES : angle;
}

/** The whole angle at or just below a direction: an estimate good to 0.3 degrees, put right by the table. */
function angleBelow(x: f64, y: f64): i32 {
  const sum = abs(x) + abs(y);
  if (sum === 0) return 0;
  const slope = (abs(y) - abs(x)) / sum;
  const acute = 45 + slope * (56.25 - 11.25 * slope * slope);
  const upper = x < 0 ? HALF_TURN - acute : acute;
  const nearest = wrapped(i32((y < 0 ? DEGREES - upper : upper) + 0.5));
  return cosines[nearest] * y < sines[nearest] * x ? wrapped(nearest - 1) : nearest;
}
