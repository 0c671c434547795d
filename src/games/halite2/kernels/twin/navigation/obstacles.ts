import { MAX_BODIES, MAX_THRUST, SHIP_RADIUS } from "../../limits.js";
import { extent, planets, radiusOf, SAFETY_MARGIN, ships, velocityX, velocityY } from "./scene.js";

export const NONE = -1;

const SHIP_CONTACT: number = 2 * SHIP_RADIUS + SAFETY_MARGIN;
/** A ship that can be met at all ends its move this close to where the other starts. */
const SHIP_REACH: number = MAX_THRUST + SHIP_CONTACT + SAFETY_MARGIN;

/** What one ship could hit in this turn, placed relative to that ship. */
const obstacleX: Float64Array = new Float64Array(MAX_BODIES);
const obstacleY: Float64Array = new Float64Array(MAX_BODIES);
const obstacleVelocityX: Float64Array = new Float64Array(MAX_BODIES);
const obstacleVelocityY: Float64Array = new Float64Array(MAX_BODIES);
/** The squared distance less the squared distance of contact. */
const obstacleRoom: Float64Array = new Float64Array(MAX_BODIES);
const nearSlots: Int32Array = new Int32Array(MAX_BODIES);
let obstacleCount = 0;

export function gatherObstacles(ship: number): void {
  obstacleCount = 0;
  gatherPlanets(ships.x[ship], ships.y[ship]);
  gatherShips(ship, ships.x[ship], ships.y[ship]);
}

/** The first obstacle that a ship with this velocity would touch. */
export function firstHit(moveX: number, moveY: number): number {
  for (let obstacle = 0; obstacle < obstacleCount; obstacle++) {
    if (hits(obstacle, moveX, moveY)) return obstacle;
  }
  return NONE;
}

/** Closest approach without its division. Bodies that are parting never hit, however close they start. */
export function hits(obstacle: number, moveX: number, moveY: number): boolean {
  const closingX = moveX - obstacleVelocityX[obstacle];
  const closingY = moveY - obstacleVelocityY[obstacle];
  const along = obstacleX[obstacle] * closingX + obstacleY[obstacle] * closingY;
  if (along <= 0) return false;
  const speedSquared = closingX * closingX + closingY * closingY;
  const room = obstacleRoom[obstacle];
  return along < speedSquared ? speedSquared * room < along * along : speedSquared + room < along + along;
}

function gatherPlanets(x: number, y: number): void {
  const reach = SHIP_REACH + extent.largestRadius;
  const lastRow = planets.rowAt(y + reach);
  for (let row = planets.rowAt(y - reach); row <= lastRow; row++) {
    const end = planets.endOfRun(row, x + reach);
    for (let slot = planets.startOfRun(row, x - reach); slot < end; slot++) {
      const offsetX = planets.x[slot] - x;
      const offsetY = planets.y[slot] - y;
      const range = SHIP_REACH + radiusOf[slot];
      if (offsetX * offsetX + offsetY * offsetY > range * range) continue;
      add(offsetX, offsetY, 0, 0, radiusOf[slot] + SHIP_RADIUS + SAFETY_MARGIN);
    }
  }
}

function gatherShips(ship: number, x: number, y: number): void {
  const count = findShipsInReach(x, y);
  for (let near = 0; near < count; near++) {
    const slot = nearSlots[near];
    if (slot !== ship)
      add(ships.x[slot] - x, ships.y[slot] - y, velocityX[slot], velocityY[slot], SHIP_CONTACT);
  }
}

function findShipsInReach(x: number, y: number): number {
  const reach = SHIP_REACH + MAX_THRUST;
  const lastRow = ships.rowAt(y + reach);
  let count = 0;
  for (let row = ships.rowAt(y - reach); row <= lastRow; row++) {
    const end = ships.endOfRun(row, x + reach);
    for (let slot = ships.startOfRun(row, x - reach); slot < end; slot++) {
      const endX = ships.x[slot] - x + velocityX[slot];
      const endY = ships.y[slot] - y + velocityY[slot];
      nearSlots[count] = slot;
      count += Number(endX * endX + endY * endY <= SHIP_REACH * SHIP_REACH);
    }
  }
  return count;
}

function add(x: number, y: number, moveX: number, moveY: number, contact: number): void {
  const obstacle = obstacleCount++;
  obstacleX[obstacle] = x;
  obstacleY[obstacle] = y;
  obstacleVelocityX[obstacle] = moveX;
  obstacleVelocityY[obstacle] = moveY;
  obstacleRoom[obstacle] = x * x + y * y - contact * contact;
}
