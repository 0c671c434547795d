import type { Exports } from "#wasm/halite2";
import { MAX_BODIES } from "#wasm/halite2";
import { checkCapacity, checkedCoordinate, checkNotNegative } from "./checks.js";
import type { Approach, Encounter, Motion } from "./types.js";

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
    const count = core.findApproaches(distance);
    if (count === 0) return encounters;
    for (let pair = 0; pair < count; pair++) {
      const first = bodies[results[pair]];
      const second = bodies[resultPartner[pair]];
      encounters.push({ first, second, time: resultTime[pair], distance: resultDistance[pair] });
    }
  }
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
