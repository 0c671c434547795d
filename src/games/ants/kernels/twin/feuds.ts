import { foeOwners, foeSquares, foeSteps, STEP_COUNT } from "./buffers.js";
import { destination, isInRange, repliesInRange } from "./range.js";
import { adjust } from "./tally.js";

/** Foes of different owners distract each other, whatever the fighters do. */
export function countFeuds(foeFocus: Int32Array, foeCount: number, radius2: number): void {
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
