import type { Exports } from "#wasm/halite2";
import { INDEX_COUNT, MAX_BODIES } from "#wasm/halite2";
import { checkedCoordinate, checkNotNegative } from "./checks.js";
import type { Crowd, Located } from "./types.js";

const NO_KEY = -1;
const NOBODY: Crowd = Object.freeze({ count: 0, x: Number.NaN, y: Number.NaN });

/** Orders bodies at equal distance, and lets a body be left out of its own search. */
function keyOf({ kind, id = NO_KEY }: Located): number {
  if (kind === "ship") return 2 * id;
  return kind === "planet" ? 2 * id + 1 : NO_KEY;
}

/** Searches by distance, and remembers which lists of bodies the core has indexed. */
export class NearbySearch {
  private readonly core: Exports;
  /**
   * The number of each list's latest indexing; the core's indexes are used in rotation. Held weakly, or the
   * ships of several past turns would survive every collection of garbage.
   */
  private readonly serials: WeakMap<readonly Located[], number> = new WeakMap();
  private nextSerial: number = 0;

  constructor(core: Exports) {
    this.core = core;
  }

  find<Body extends Located>(
    bodies: readonly Body[],
    origins: readonly Located[],
    limit: number,
    radius: number,
  ): Body[][] {
    checkNotNegative(limit, "count");
    checkNotNegative(radius, "radius");
    const index = this.indexOf(bodies);
    const wanted = Math.min(Math.floor(limit), bodies.length);
    // An origin gives at most `wanted` results, and writing out origins that are not reached is wasted.
    const batchSize = radius === Number.POSITIVE_INFINITY ? Math.ceil(MAX_BODIES / (wanted + 1)) : MAX_BODIES;
    const lists = new Array<Body[]>(origins.length);
    for (let first = 0; first < origins.length; ) {
      const count = Math.min(origins.length - first, batchSize);
      this.writeOrigins(origins, first, count);
      const answered = this.core.findNearby(index, count, wanted, radius);
      this.readLists(bodies, lists, first, answered);
      first += answered;
    }
    return lists;
  }

  crowds(bodies: readonly Located[], origins: readonly Located[], radius: number): Crowd[] {
    checkNotNegative(radius, "radius");
    const index = this.indexOf(bodies);
    const { results, crowdX, crowdY } = this.core;
    const crowds = new Array<Crowd>(origins.length);
    for (let first = 0; first < origins.length; first += MAX_BODIES) {
      const batchSize = Math.min(origins.length - first, MAX_BODIES);
      this.writeOrigins(origins, first, batchSize);
      this.core.findCrowds(index, batchSize, radius);
      for (let target = 0; target < batchSize; target++) {
        const count = results[target];
        crowds[first + target] =
          count === 0 ? NOBODY : { count, x: crowdX[target] / count, y: crowdY[target] / count };
      }
    }
    return crowds;
  }

  private indexOf(bodies: readonly Located[]): number {
    const known = this.serials.get(bodies);
    if (known !== undefined && this.nextSerial - known <= INDEX_COUNT) return known % INDEX_COUNT;
    const serial = this.nextSerial++;
    const { bodyX, bodyY, bodyKey } = this.core;
    for (let place = 0; place < bodies.length; place++) {
      const body = bodies[place];
      bodyX[place] = body.x;
      bodyY[place] = body.y;
      bodyKey[place] = keyOf(body);
    }
    this.core.indexBodies(serial % INDEX_COUNT, bodies.length);
    // Last, so that an index left half built by an interruption is never trusted.
    this.serials.set(bodies, serial);
    return serial % INDEX_COUNT;
  }

  private writeOrigins(origins: readonly Located[], first: number, count: number): void {
    const { targetX, targetY, targetKey } = this.core;
    for (let target = 0; target < count; target++) {
      const origin = origins[first + target];
      targetX[target] = checkedCoordinate(origin.x);
      targetY[target] = checkedCoordinate(origin.y);
      targetKey[target] = keyOf(origin);
    }
  }

  private readLists<Body>(bodies: readonly Body[], lists: Body[][], first: number, count: number): void {
    const { results, resultEnds } = this.core;
    let start = 0;
    for (let target = 0; target < count; target++) {
      const list = new Array<Body>(resultEnds[target] - start);
      for (let rank = 0; rank < list.length; rank++) list[rank] = bodies[results[start + rank]];
      start += list.length;
      lists[first + target] = list;
    }
  }
}
