import { DEGREES, MAX_THRUST } from "../../limits.js";
import { cosines, sines } from "../buffers.js";
import { firstHit, hits, NONE } from "./obstacles.js";
import { isOnMap, lengthOf, SAFETY_MARGIN, ships } from "./scene.js";

export const STAY = 0;

const HALF_TURN = 180;

/** The search for one ship's move. Costs are squared distances from the aim, less that of staying. */
class Sweep {
  x: number = 0;
  y: number = 0;
  aimX: number = 0;
  aimY: number = 0;
  bestCost: number = 0;
  bestMove: number = 0;
}

const sweep: Sweep = new Sweep();

/**
 * The move that ends nearest the aim, which is relative to the ship, and hits none of the gathered
 * obstacles. `STAY` if there is none. With `mustMove`, staying is the last resort.
 */
export function bestMove(ship: number, aimX: number, aimY: number, mustMove: boolean): number {
  sweep.x = ships.x[ship];
  sweep.y = ships.y[ship];
  sweep.aimX = aimX;
  sweep.aimY = aimY;
  sweep.bestCost = mustMove || firstHit(0, 0) !== NONE ? Number.POSITIVE_INFINITY : 0;
  sweep.bestMove = STAY;
  const distance = lengthOf(aimX, aimY);
  const below = angleBelow(aimX, aimY);
  const ideal = distance >= MAX_THRUST ? MAX_THRUST : (distance + 0.5) | 0;
  for (let thrust = ideal; thrust >= 1 && canImprove(thrust, distance); thrust--) tryThrust(thrust, below);
  for (let thrust = ideal + 1; thrust <= MAX_THRUST && canImprove(thrust, distance); thrust++) {
    tryThrust(thrust, below);
  }
  return sweep.bestMove;
}

function canImprove(thrust: number, distance: number): boolean {
  return thrust * (thrust - 2 * distance) < sweep.bestCost;
}

function tryThrust(thrust: number, below: number): void {
  turnUntilFree(thrust, below, -1);
  turnUntilFree(thrust, below + 1, 1);
}

/** Costs rise as the angle turns away from the aim, so the first free angle is the best on its side. */
function turnUntilFree(thrust: number, start: number, step: number): void {
  let blocker = NONE;
  for (let turned = 0; turned < HALF_TURN; turned++) {
    const angle = wrapped(start + step * turned);
    const moveX = thrust * cosines[angle];
    const moveY = thrust * sines[angle];
    const cost = thrust * thrust - 2 * (moveX * sweep.aimX + moveY * sweep.aimY);
    if (cost >= sweep.bestCost) return;
    // What blocked the last angle nearly always blocks this one.
    if (blocker !== NONE && hits(blocker, moveX, moveY)) continue;
    if (!isOnMap(sweep.x + moveX, sweep.y + moveY, SAFETY_MARGIN)) continue;
    blocker = firstHit(moveX, moveY);
    if (blocker !== NONE) continue;
    sweep.bestCost = cost;
    sweep.bestMove = thrust * DEGREES + angle;
    return;
  }
}

function wrapped(angle: number): number {
  if (angle < 0) return angle + DEGREES;
  return angle >= DEGREES ? angle - DEGREES : angle;
}

/** The whole angle at or just below a direction: an estimate good to 0.3 degrees, put right by the table. */
function angleBelow(x: number, y: number): number {
  const sum = Math.abs(x) + Math.abs(y);
  if (sum === 0) return 0;
  const slope = (Math.abs(y) - Math.abs(x)) / sum;
  const acute = 45 + slope * (56.25 - 11.25 * slope * slope);
  const upper = x < 0 ? HALF_TURN - acute : acute;
  const nearest = wrapped(((y < 0 ? DEGREES - upper : upper) + 0.5) | 0);
  return cosines[nearest] * y < sines[nearest] * x ? wrapped(nearest - 1) : nearest;
}
