import { reserve } from "../../shared/memory";
import { fighterSquares, foeSquares, MAX_ANTS, STEP_COUNT } from "./buffers";
import { destination, isInRange, repliesInRange } from "./range";

// A link joins a fighter and a foe that could end the turn within range of each other.

/** At the largest radius, the foes of one fighter stand in an 11 by 11 box. */
export const MAX_LINKS: i32 = MAX_ANTS * 121;

export const linkFighters: StaticArray<i32> = reserve<i32>(MAX_LINKS);
export const linkFoes: StaticArray<i32> = reserve<i32>(MAX_LINKS);
/** By link and the fighter's step: the replies in which the two are in range. */
export const contacts: StaticArray<i32> = reserve<i32>(MAX_LINKS * STEP_COUNT);
/** A fighter's links run from its entry up to the next fighter's. */
export const fighterLinks: StaticArray<i32> = reserve<i32>(MAX_ANTS + 1);
/** A foe's links are a chain, which ends with -1. */
export const foeLinks: StaticArray<i32> = reserve<i32>(MAX_ANTS);
export const nextLinks: StaticArray<i32> = reserve<i32>(MAX_LINKS);

export function findLinks(fighterCount: i32, foeCount: i32, radius2: i32): void {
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
