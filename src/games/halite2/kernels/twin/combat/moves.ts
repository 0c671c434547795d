// The movers' present moves, and whether they hit anything of our own.

import { DEGREES, MAX_BODIES, MAX_THRUST, SHIP_RADIUS } from "../../limits.js";
import {
  bodyVelocityX,
  bodyVelocityY,
  bodyX,
  bodyY,
  cosines,
  planetRadius,
  planetX,
  planetY,
  sines,
} from "../buffers.js";
import { skirmish } from "./skirmish.js";

const SAFETY_MARGIN = 1e-5;

export const moves: Int32Array = new Int32Array(MAX_BODIES);

export function setMove(body: number, move: number): void {
  const thrust = (move / DEGREES) | 0;
  moves[body] = move;
  bodyVelocityX[body] = thrust * cosines[move - thrust * DEGREES];
  bodyVelocityY[body] = thrust * sines[move - thrust * DEGREES];
}

/** About the nearest whole move. The arc tangent is a formula, since the backends' own differ. */
export function moveAlong(x: number, y: number): number {
  const thrust = Math.min(Math.sqrt(x * x + y * y) + 0.5, MAX_THRUST) | 0;
  if (thrust === 0) return 0;
  const slope = Math.min(Math.abs(x), Math.abs(y)) / Math.max(Math.abs(x), Math.abs(y));
  let angle = (slope * (45 + 15.64 * (1 - slope)) + 0.5) | 0;
  if (Math.abs(y) > Math.abs(x)) angle = 90 - angle;
  if (x < 0) angle = 180 - angle;
  if (y < 0) angle = (DEGREES - angle) % DEGREES;
  return thrust * DEGREES + angle;
}

export function isSafe(mover: number): boolean {
  const x = bodyX[mover];
  const y = bodyY[mover];
  const velocityX = bodyVelocityX[mover];
  const velocityY = bodyVelocityY[mover];
  if (Math.min(x + velocityX, y + velocityY) < SAFETY_MARGIN) return false;
  if (Math.min(skirmish.width - x - velocityX, skirmish.height - y - velocityY) < SAFETY_MARGIN) return false;
  for (let planet = 0; planet < skirmish.planetCount; planet++) {
    const clearance = planetRadius[planet] + SHIP_RADIUS + SAFETY_MARGIN;
    if (closesTo(planetX[planet] - x, planetY[planet] - y, velocityX, velocityY, clearance)) return false;
  }
  for (let body = 0; body < skirmish.bodyCount; body++) {
    const closingX = velocityX - bodyVelocityX[body];
    const closingY = velocityY - bodyVelocityY[body];
    if (closesTo(bodyX[body] - x, bodyY[body] - y, closingX, closingY, 2 * SHIP_RADIUS + SAFETY_MARGIN))
      return false;
  }
  return true;
}

/** False for bodies that get no nearer, such as a ship and itself. */
function closesTo(
  offsetX: number,
  offsetY: number,
  closingX: number,
  closingY: number,
  clearance: number,
): boolean {
  const approach = offsetX * closingX + offsetY * closingY;
  if (approach <= 0) return false;
  const speed = closingX * closingX + closingY * closingY;
  const gap = offsetX * offsetX + offsetY * offsetY - clearance * clearance;
  return approach < speed ? approach * approach > speed * gap : gap + speed < approach + approach;
}
