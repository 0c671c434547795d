import type { Exports } from "#wasm/halite2";
import { DEGREES, MAX_BODIES } from "#wasm/halite2";
import { checkCapacity, checkedCoordinate, checkNotNegative } from "./checks.js";
import { COSINES, SINES } from "./directions.js";
import { writePlanets } from "./navigation-call.js";
import type { Approach, Course, Encounter, Motion, Space } from "./types.js";

export function findClosestApproach(core: Exports, first: Motion, second: Motion): Approach {
  const offsetX = checkedCoordinate(second.x) - checkedCoordinate(first.x);
  const offsetY = checkedCoordinate(second.y) - checkedCoordinate(first.y);
  const closingX = checkedCoordinate(first.velocityX ?? 0) - checkedCoordinate(second.velocityX ?? 0);
  const closingY = checkedCoordinate(first.velocityY ?? 0) - checkedCoordinate(second.velocityY ?? 0);
  const time = core.closestTime(offsetX, offsetY, closingX, closingY);
  return { time, distance: core.distanceAt(offsetX, offsetY, closingX, closingY, time) };
}

/** Every pair that comes within `distance`, in the order that their first members have in `bodies`. */
export function findEncounters<Body extends Motion>(
  core: Exports,
  bodies: readonly Body[],
  distance: number,
): Encounter<Body>[] {
  checkNotNegative(distance, "distance");
  checkCapacity(bodies.length, MAX_BODIES, "moving bodies");
  writeMotions(core, bodies);
  const { results, resultPartner, resultTime, resultDistance } = core;
  const encounters: Encounter<Body>[] = [];
  for (;;) {
    const count = core.findApproaches(distance, bodies.length);
    if (count === 0) return encounters;
    for (let pair = 0; pair < count; pair++) {
      const first = bodies[results[pair]];
      const second = bodies[resultPartner[pair]];
      encounters.push({ first, second, time: resultTime[pair], distance: resultDistance[pair] });
    }
  }
}

/** The indexes of `owner`'s ships whose moves come within `margin` of a crash. `courses` is by ship index. */
export function findUnsafeShips(
  core: Exports,
  { ships, planets, width, height }: Space,
  owner: number,
  courses: readonly (Course | undefined)[],
  margin: number,
): number[] {
  checkNotNegative(margin, "margin");
  const { bodyX, bodyY, bodyVelocityX, bodyVelocityY, goalShip, resultEnds } = core;
  let count = 0;
  let movingCount = 0;
  for (let index = 0; index < ships.length; index++) {
    const ship = ships[index];
    if (ship.owner !== owner) continue;
    const packed = Math.max(courses[index]?.packed ?? 0, 0);
    const thrust = (packed / DEGREES) | 0;
    bodyX[count] = ship.x;
    bodyY[count] = ship.y;
    bodyVelocityX[count] = thrust * COSINES[packed - thrust * DEGREES];
    bodyVelocityY[count] = thrust * SINES[packed - thrust * DEGREES];
    goalShip[count++] = index;
    movingCount += Math.min(thrust, 1);
  }
  if (movingCount === 0) return [];
  checkCapacity(count + movingCount, MAX_BODIES, "ships and moves");
  writePlanets(core, planets);
  const unsafe = new Array<number>(core.findUnsafe(count, planets.length, width, height, margin));
  for (let place = 0; place < unsafe.length; place++) unsafe[place] = goalShip[resultEnds[place]];
  return unsafe;
}

function writeMotions(core: Exports, bodies: readonly Motion[]): void {
  const { bodyX, bodyY, bodyVelocityX, bodyVelocityY } = core;
  for (let place = 0; place < bodies.length; place++) {
    const { x, y, velocityX = 0, velocityY = 0 } = bodies[place];
    bodyX[place] = checkedCoordinate(x);
    bodyY[place] = checkedCoordinate(y);
    bodyVelocityX[place] = checkedCoordinate(velocityX);
    bodyVelocityY[place] = checkedCoordinate(velocityY);
  }
  core.indexMotions(bodies.length);
}
