import { fillBytes, reserve } from "../shared/memory";
import { firstList, lengthsOut, secondList, wordsOut } from "./buffers";
import { Crowd } from "./crowd";
import { startFlood } from "./flood";
import { MAX_AREA, NONE } from "./torus";

const seekers: Crowd = new Crowd(firstList);
const targets: Crowd = new Crowd(secondList);
const chain: StaticArray<i32> = reserve<i32>(2 * MAX_AREA);

/**
 * Two that are each other's nearest are a pair that sorting all pairs would also make. Following
 * "nearest" from side to side finds them with about three look-ups a pair, and no list of pairs.
 * Each seeker's partner goes to `wordsOut`, and its distance to `lengthsOut`.
 */
export function assign(seekerCount: i32, targetCount: i32, limit: i32, isOpen: bool): void {
  fillBytes<i32>(wordsOut, seekerCount, 0xff);
  fillBytes<i32>(lengthsOut, seekerCount, 0xff);
  startFlood(isOpen);
  seekers.gather(seekerCount);
  targets.gather(targetCount);
  const fewer = seekerCount <= targetCount ? seekers : targets;
  const more = seekerCount <= targetCount ? targets : seekers;

  for (let first = 0; first < fewer.count && more.freeCount > 0; first++) {
    chain[0] = first;
    for (let top = 0; fewer.isFree(first); ) {
      const own = top % 2 === 0 ? fewer : more;
      const other = top % 2 === 0 ? more : fewer;
      const member = chain[top];
      const square = own.squares[member];
      const nearest = isOpen ? other.nearestInOpen(square, limit) : other.nearestOnFoot(square, limit);
      if (nearest === NONE) own.remove(member);
      else if (top === 0 || nearest !== chain[top - 1]) chain[++top] = nearest;
      else {
        const seeker = own === seekers ? member : nearest;
        wordsOut[seeker] = own === seekers ? nearest : member;
        lengthsOut[seeker] = other.foundDistance;
        own.remove(member);
        other.remove(nearest);
        top -= 2;
      }
    }
  }
}
