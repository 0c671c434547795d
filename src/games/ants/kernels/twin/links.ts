import { fighterSquares, foeSquares, MAX_ANTS, STEP_COUNT } from "./buffers.js";
import { destination, isInRange, repliesInRange } from "./range.js";

// A link joins a fighter and a foe that could end the turn within range of each other.

/** At the largest radius, the foes of one fighter stand in an 11 by 11 box. */
export const MAX_LINKS: number = MAX_ANTS * 121;

export const linkFighters: Int32Array = new Int32Array(MAX_LINKS);
export const linkFoes: Int32Array = new Int32Array(MAX_LINKS);
/** By link and the fighter's step: the replies in which the two are in range. */
export const contacts: Int32Array = new Int32Array(MAX_LINKS * STEP_COUNT);
/** A fighter's links run from its entry up to the next fighter's. */
export const fighterLinks: Int32Array = new Int32Array(MAX_ANTS + 1);
/** A foe's links are a chain, which ends with -1. */
export const foeLinks: Int32Array = new Int32Array(MAX_ANTS);
export const nextLinks: Int32Array = new Int32Array(MAX_LINKS);

export function findLinks(fighterCount: number, foeCount: number, radius2: number): void {
  for (let foe = 0; foe < foeCount; foe++) foeLinks[foe] = -1;
  let link = 0;
  for (let fighter = 0; fighter < fighterCount; fighter++) {
    const square = fighterSquares[fighter];
    fighterLinks[fighter] = link;
    for (let foe = 0; foe < foeCount; foe++) {
      if (!isInRange(square, foeSquares[foe], radius2, 2)) continue;
      for (let step = 0; step < STEP_COUNT; step++)
        contacts[link * STEP_COUNT + step] = repliesInRange(foe, destination(square, step), radius2);
      linkFighters[link] = fighter;
      linkFoes[link] = foe;
      nextLinks[link] = foeLinks[foe];
      foeLinks[foe] = link++;
    }
  }
  fighterLinks[fighterCount] = link;
}
