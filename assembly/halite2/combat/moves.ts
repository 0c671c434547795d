// The movers' present moves, and whether they hit anything of our own.
import { reserve } from "../../shared/memory";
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
} from "../buffers";
import { DEGREES, MAX_BODIES, MAX_THRUST, SHIP_RADIUS } from "../limits";
import { skirmish } from "./skirmish";

const SAFETY_MARGIN = 1e-5;

export const moves: StaticArray<i32> = reserve<i32>(MAX_BODIES);

export function setMove(body: i32, move: i32): void {
  const thrust = move / DEGREES;
  moves[body] = move;
  bodyVelocityX[body] = thrust * cosines[move - thrust * DEGREES];
  bodyVelocityY[body] = thrust * sines[move - thrust * DEGREES];
}

/** About the nearest whole move. The arc tangent is a formula, since the backends' own differ. */
export function moveAlong(x: f64, y: f64): i32 {
  const thrust = <i32>min(sqrt(x * x + y * y) + 0.5, MAX_THRUST);
  if (thrust === 0) return 0;
  const slope = min(abs(x), abs(y)) / max(abs(x), abs(y));
  let angle = <i32>(slope * (45 + 15.64 * (1 - slope)) + 0.5);
  if (abs(y) > abs(x)) angle = 90 - angle;
  if (x < 0) angle = 180 - angle;
  if (y < 0) angle = (DEGREES - angle) % DEGREES;
  return thrust * DEGREES + angle;
}

export function isSafe(mover: i32): bool {
  const x = bodyX[mover];
  const y = bodyY[mover];
  const velocityX = bodyVelocityX[mover];
  const velocityY = bodyVelocityY[mover];
  if (min(x + velocityX, y + velocityY) < SAFETY_MARGIN) return false;
  if (min(skirmish.width - x - velocityX, skirmish.height - y - velocityY) < SAFETY_MARGIN) return false;
  for (let planet = 0; planet < skirmish.planetCount; planet++) {
    const clearance = planetRadius[planet] + SHIP_RADIUS + SAFETY_MARGIN;
    if (inline.always(closesTo(planetX[planet] - x, planetY[planet] - y, velocityX, velocityY, clearance)))
      return false;
  }
  for (let body = 0; body < skirmish.bodyCount; body++) {
    const closingX = velocityX - bodyVelocityX[body];
    const closingY = velocityY - bodyVelocityY[body];
    if (
      inline.always(
        closesTo(bodyX[body] - x, bodyY[body] - y, closingX, closingY, 2 * SHIP_RADIUS + SAFETY_MARGIN),
      )
    )
      return false;
  }
  return true;
}

/** False for bodies that get no nearer, such as a ship and itself. */
function closesTo(offsetX: f64, offsetY: f64, closingX: f64, closingY: f64, clearance: f64): bool {
  const approach = offsetX * closingX + offsetY * closingY;
  if (approach <= 0) return false;
  const speed = closingX * closingX + closingY * closingY;
  const gap = offsetX * offsetX + offsetY * offsetY - clearance * clearance;
  return approach < speed ? approach * approach > speed * gap : gap + speed < approach + approach;
}
