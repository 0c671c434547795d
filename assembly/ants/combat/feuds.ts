import { foeOwners, foeSquares, foeSteps, STEP_COUNT } from "./buffers";
import { destination, isInRange, repliesInRange } from "./range";
import { adjust } from "./tally";

/** Foes of different owners distract each other, whatever the fighters do. */
export function countFeuds(foeFocus: StaticArray<i32>, foeCount: i32, radius2: i32): void {
  for (let foe = 0; foe < foeCount; foe++) {
    const square = foeSquares[foe];
    for (let rival = 0; rival < foe; rival++) {
      if (foeOwners[rival] === foeOwners[foe] || !isInRange(square, foeSquares[rival], radius2, 2)) continue;
      let replies = 0;
      for (let step = 0; step < STEP_COUNT; step++)
        replies |=
          foeSteps[foe * STEP_COUNT + step] & repliesInRange(rival, destination(square, step), radius2);
      adjust(foeFocus, foe, replies, 0);
      adjust(foeFocus, rival, replies, 0);
    }
  }
}
