import { checkCapacity, checkedCoordinate, checkNotNegative } from "./checks.js";
import type { Core } from "./core.js";
import { MAX_BODIES } from "./limits.js";
import type { Approach, Encounter, Motion } from "./types.js";

export function findClosestApproach({ routines }: Core, first: Motion, second: Motion): Approach {
  const offsetX = checkedCoordinate(second.x) - checkedCoordinate(first.x);
  const offsetY = checkedCoordinate(second.y) - checkedCoordinate(first.y);
  const closingX = checkedCoordinate(first.velocityX ?? 0) - checkedCoordinate(second.velocityX ?? 0);
  const closingY = checkedCoordinate(first.velocityY ?? 0) - checkedCoordinate(second.velocityY ?? 0);
  const time = routines.closestTime(offsetX, offsetY, closingX, closingY);
  return { time, distance: routines.distanceAt(offsetX, offsetY, closingX, closingY, time) };
}

/** Every pair that comes within `distance`, in the order that their first members have in `bodies`. */
export function findEncounters<Body extends Motion>(
  core: Core,
  bodies: readonly Body[],
  distance: number,
): Encounter<Body>[] {
  checkNotNegative(distance, "distance");
  checkCapacity(bodies.length, MAX_BODIES, "moving bodies");
  writeMotions(core, bodies);
  const { results, resultPartner, resultTime, resultDistance } = core.buffers;
  const encounters: Encounter<Body>[] = [];
  for (;;) {
    const count = core.routines.findApproaches(distance);
    if (count === 0) return encounters;
    for (let pair = 0; pair < count; pair++) {
      const first = bodies[results[pair]];
      const second = bodies[resultPartner[pair]];
      encounters.push({ first, second, time: resultTime[pair], distance: resultDistance[pair] });
    }
  }
}

function writeMotions({ buffers, routines }: Core, bodies: readonly Motion[]): void {
  const { bodyX, bodyY, bodyVelocityX, bodyVelocityY } = buffers;
  for (let place = 0; place < bodies.length; place++) {
    const { x, y, velocityX = 0, velocityY = 0 } = bodies[place];
    bodyX[place] = checkedCoordinate(x);
    bodyY[place] = checkedCoordinate(y);
    bodyVelocityX[place] = checkedCoordinate(velocityX);
    bodyVelocityY[place] = checkedCoordinate(velocityY);
  }
  routines.indexMotions(bodies.length);
}
