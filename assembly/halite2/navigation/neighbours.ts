import { reserve } from "../../shared/memory";
import { MAX_SHIPS, SHIP_RADIUS } from "../limits";
import { listed } from "../point-grid";
import { goalOf, goalX, goalY } from "./goals";
import { NONE } from "./obstacles";
import { ships } from "./scene";
import { hasPlanetWithin, isInside } from "./walls";

const CONTACT: f64 = 2 * SHIP_RADIUS;
/** Two ships cannot both be at goals that are nearer each other than this. */
const SAME_PLACE = 1.25;

/** What `findInStrip` found, with how far each is ahead of the ship and to the side of rising angles. */
export const neighbours: StaticArray<i32> = reserve<i32>(MAX_SHIPS);
export const neighbourAhead: StaticArray<f64> = reserve<f64>(MAX_SHIPS);
export const neighbourAside: StaticArray<f64> = reserve<f64>(MAX_SHIPS);

/** Counts the other ships in a strip that runs along a unit vector, from `back` behind a ship to `front` ahead. */
export function findInStrip(ship: i32, alongX: f64, alongY: f64, back: f64, front: f64, halfWidth: f64): i32 {
  const x = ships.x[ship];
  const y = ships.y[ship];
  const halfLength = (front + back) / 2;
  const middle = (front - back) / 2;
  const middleX = x + alongX * middle;
  const middleY = y + alongY * middle;
  const reachX = abs(alongX) * halfLength + abs(alongY) * halfWidth;
  const reachY = abs(alongY) * halfLength + abs(alongX) * halfWidth;
  const listedCount = ships.listAround(middleX, middleY, reachX, reachY);
  let count = 0;
  for (let place = 0; place < listedCount; place++) {
    const slot = listed[place];
    const offsetX = ships.x[slot] - x;
    const offsetY = ships.y[slot] - y;
    const ahead = offsetX * alongX + offsetY * alongY;
    const aside = offsetY * alongX - offsetX * alongY;
    neighbours[count] = slot;
    neighbourAhead[count] = ahead;
    neighbourAside[count] = aside;
    count += i32(abs(ahead - middle) < halfLength) & i32(abs(aside) < halfWidth) & i32(slot !== ship);
  }
  return count;
}

/** False if a planet, or a ship that is not going to leave, is on the ship's goal. Pressing on would only stir a crowd. */
export function isGoalFree(ship: i32): bool {
  const x = goalX[ship];
  const y = goalY[ship];
  const reach = SAME_PLACE + CONTACT;
  const listedCount = ships.listAround(x, y, reach, reach);
  for (let place = 0; place < listedCount; place++) {
    const slot = listed[place];
    if (slot === ship) continue;
    const hasGoal = goalOf[slot] !== NONE;
    const range = hasGoal ? reach : CONTACT;
    if (!isInside(ships.x[slot] - x, ships.y[slot] - y, range)) continue;
    if (!hasGoal || isInside(goalX[slot] - x, goalY[slot] - y, SAME_PLACE)) return false;
  }
  return !hasPlanetWithin(x, y, SHIP_RADIUS);
}
