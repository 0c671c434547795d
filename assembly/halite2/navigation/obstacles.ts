import { loadVector, reserve } from "../../shared/memory";
import { appendSlots, dot, fourBits, offsets, square } from "../lanes";
import { MAX_BODIES, MAX_THRUST, SHIP_RADIUS } from "../limits";
import { listed } from "../point-grid";
import { extent, planets, radiusOf, SAFETY_MARGIN, ships, velocityX, velocityY } from "./scene";

export const NONE = -1;

const SHIP_CONTACT: f64 = 2 * SHIP_RADIUS + SAFETY_MARGIN;
/** A ship that can be met at all ends its move this close to where the other starts. */
const SHIP_REACH: f64 = MAX_THRUST + SHIP_CONTACT + SAFETY_MARGIN;

/** What one ship could hit in this turn, placed relative to that ship. */
const obstacleX: StaticArray<f64> = reserve<f64>(MAX_BODIES);
const obstacleY: StaticArray<f64> = reserve<f64>(MAX_BODIES);
const obstacleVelocityX: StaticArray<f64> = reserve<f64>(MAX_BODIES);
const obstacleVelocityY: StaticArray<f64> = reserve<f64>(MAX_BODIES);
/** The squared distance less the squared distance of contact. */
const obstacleRoom: StaticArray<f64> = reserve<f64>(MAX_BODIES);
const nearSlots: StaticArray<i32> = reserve<i32>(MAX_BODIES);
let obstacleCount = 0;

export function gatherObstacles(ship: i32): void {
  obstacleCount = 0;
  gatherPlanets(ships.x[ship], ships.y[ship]);
  gatherShips(ship, ships.x[ship], ships.y[ship]);
  // Fills a spare lane with something that cannot be hit.
  obstacleX[obstacleCount] = 0;
  obstacleY[obstacleCount] = 0;
}

/** The first obstacle that a ship with this velocity would touch. */
export function firstHit(moveX: f64, moveY: f64): i32 {
  if (ASC_FEATURE_SIMD) {
    for (let obstacle = 0; obstacle < obstacleCount; obstacle += 2) {
      const closingX = f64x2.sub(f64x2.splat(moveX), loadVector(obstacleVelocityX, obstacle));
      const closingY = f64x2.sub(f64x2.splat(moveY), loadVector(obstacleVelocityY, obstacle));
      const along = dot(loadVector(obstacleX, obstacle), loadVector(obstacleY, obstacle), closingX, closingY);
      const hit = inline.always(touches(along, closingX, closingY, loadVector(obstacleRoom, obstacle)));
      if (v128.any_true(hit)) return obstacle + ctz(i64x2.bitmask(hit));
    }
    return NONE;
  }
  for (let obstacle = 0; obstacle < obstacleCount; obstacle++) {
    if (hits(obstacle, moveX, moveY)) return obstacle;
  }
  return NONE;
}

/** Which of two moves would touch one obstacle. */
export function eitherHits(obstacle: i32, moveX: v128, moveY: v128): v128 {
  const closingX = f64x2.sub(moveX, f64x2.splat(obstacleVelocityX[obstacle]));
  const closingY = f64x2.sub(moveY, f64x2.splat(obstacleVelocityY[obstacle]));
  const along = dot(f64x2.splat(obstacleX[obstacle]), f64x2.splat(obstacleY[obstacle]), closingX, closingY);
  return inline.always(touches(along, closingX, closingY, f64x2.splat(obstacleRoom[obstacle])));
}

/** Closest approach without its division. Bodies that are parting never hit, however close they start. */
export function hits(obstacle: i32, moveX: f64, moveY: f64): bool {
  const closingX = moveX - obstacleVelocityX[obstacle];
  const closingY = moveY - obstacleVelocityY[obstacle];
  const along = obstacleX[obstacle] * closingX + obstacleY[obstacle] * closingY;
  if (along <= 0) return false;
  const speedSquared = closingX * closingX + closingY * closingY;
  const room = obstacleRoom[obstacle];
  return along < speedSquared ? speedSquared * room < along * along : speedSquared + room < along + along;
}

/** `hits`, in both lanes. */
function touches(along: v128, closingX: v128, closingY: v128, room: v128): v128 {
  const speedSquared = dot(closingX, closingY, closingX, closingY);
  const inPassing = f64x2.lt(f64x2.mul(speedSquared, room), square(along));
  const atEnd = f64x2.lt(f64x2.add(speedSquared, room), f64x2.add(along, along));
  return v128.and(
    f64x2.gt(along, f64x2.splat(0)),
    v128.bitselect(inPassing, atEnd, f64x2.lt(along, speedSquared)),
  );
}

function gatherPlanets(x: f64, y: f64): void {
  const reach = SHIP_REACH + extent.largestRadius;
  const listedCount = planets.listAround(x, y, reach, reach);
  for (let place = 0; place < listedCount; place++) {
    const slot = listed[place];
    const offsetX = planets.x[slot] - x;
    const offsetY = planets.y[slot] - y;
    const range = SHIP_REACH + radiusOf[slot];
    if (offsetX * offsetX + offsetY * offsetY > range * range) continue;
    put(obstacleCount++, offsetX, offsetY, 0, 0, radiusOf[slot] + SHIP_RADIUS + SAFETY_MARGIN);
  }
}

function gatherShips(ship: i32, x: f64, y: f64): void {
  const count = findShipsInReach(x, y);
  let obstacle = obstacleCount;
  for (let near = 0; near < count; near++) {
    const slot = nearSlots[near];
    const offsetX = ships.x[slot] - x;
    const offsetY = ships.y[slot] - y;
    inline.always(put(obstacle, offsetX, offsetY, velocityX[slot], velocityY[slot], SHIP_CONTACT));
    // The ship itself is written over, which spares a branch that cannot be predicted.
    obstacle += i32(slot !== ship);
  }
  obstacleCount = obstacle;
}

function findShipsInReach(x: f64, y: f64): i32 {
  const reach = SHIP_REACH + MAX_THRUST;
  const lastRow = ships.rowAt(y + reach);
  const left = ships.columnAt(x - reach);
  const right = ships.columnAt(x + reach) + 1;
  let count = 0;
  for (let row = ships.rowAt(y - reach); row <= lastRow; row++) {
    const end = ships.startOfCell(row, right);
    let slot = ships.startOfCell(row, left);
    if (ASC_FEATURE_SIMD) {
      do {
        const low = inline.always(endInReach(slot, x, y));
        const high = inline.always(endInReach(slot + 2, x, y));
        count = inline.always(
          appendSlots(nearSlots, count, slot, inline.always(fourBits(low, high, slot, end))),
        );
        slot += 4;
      } while (slot < end);
      continue;
    }
    for (; slot < end; slot++) {
      const endX = ships.x[slot] - x + velocityX[slot];
      const endY = ships.y[slot] - y + velocityY[slot];
      nearSlots[count] = slot;
      count += i32(endX * endX + endY * endY <= SHIP_REACH * SHIP_REACH);
    }
  }
  return count;
}

function endInReach(slot: i32, x: f64, y: f64): v128 {
  const endX = f64x2.add(offsets(ships.x, slot, x), loadVector(velocityX, slot));
  const endY = f64x2.add(offsets(ships.y, slot, y), loadVector(velocityY, slot));
  return f64x2.le(dot(endX, endY, endX, endY), f64x2.splat(SHIP_REACH * SHIP_REACH));
}

function put(obstacle: i32, x: f64, y: f64, moveX: f64, moveY: f64, contact: f64): void {
  obstacleX[obstacle] = x;
  obstacleY[obstacle] = y;
  obstacleVelocityX[obstacle] = moveX;
  obstacleVelocityY[obstacle] = moveY;
  obstacleRoom[obstacle] = x * x + y * y - contact * contact;
}
