import type { Size } from "../../core/match.js";
import { NONE, type Obstacles, type Pairing, type Squares } from "../kernels.js";
import { MAX_AREA } from "../torus.js";
import { Crowd } from "./crowd.js";
import { Flood } from "./flood.js";

const seekers: Crowd = new Crowd();
const targets: Crowd = new Crowd();
const chain: Int32Array = new Int32Array(2 * MAX_AREA);

/**
 * Two that are each other's nearest are a pair that sorting all pairs would also make. Following
 * "nearest" from side to side finds them with about three look-ups a pair, and no list of pairs.
 */
export function assign(
  size: Size,
  seekerSquares: Squares,
  targetSquares: Squares,
  blocked: Obstacles,
  limit: number,
): Pairing {
  const partners = new Int32Array(seekerSquares.length).fill(NONE);
  const distances = partners.slice();
  const flood = new Flood(size, blocked);
  seekers.gather(size, seekerSquares, blocked);
  targets.gather(size, targetSquares, blocked);
  const [fewer, more] = seekers.count <= targets.count ? [seekers, targets] : [targets, seekers];

  for (let first = 0; first < fewer.count && more.freeCount > 0; first++) {
    chain[0] = first;
    for (let top = 0; fewer.isFree[first] === 1; ) {
      const own = top % 2 === 0 ? fewer : more;
      const other = top % 2 === 0 ? more : fewer;
      const member = chain[top];
      const square = own.squares[member];
      const nearest = blocked
        ? other.nearestOnFoot(flood, square, limit)
        : other.nearestInOpen(size, flood, square, limit);
      if (nearest === NONE) own.remove(member);
      else if (top === 0 || nearest !== chain[top - 1]) chain[++top] = nearest;
      else {
        const seeker = own === seekers ? member : nearest;
        partners[seeker] = own === seekers ? nearest : member;
        distances[seeker] = other.foundDistance;
        own.remove(member);
        other.remove(nearest);
        top -= 2;
      }
    }
  }
  return { partners, distances };
}
