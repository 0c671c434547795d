import { countBits } from "../../../../grid/bitboard.js";
import { fighterDeaths, foeDeaths, foeWorths, MAX_ANTS, STEP_COUNT, stakes, steps } from "./buffers.js";
import { countFeuds } from "./feuds.js";
import { contacts, fighterLinks, foeLinks, linkFighters, linkFoes, MAX_LINKS, nextLinks } from "./links.js";
import { adjust, exceeds, TALLY_WORDS } from "./tally.js";

// Who dies in each reply, kept up to date as the plan changes. An ant's focus is its count of enemies in range.

/** By fighter and step, since nothing else in the plan can change it. */
const fighterFocus: Int32Array = new Int32Array(MAX_ANTS * STEP_COUNT * TALLY_WORDS);
const foeFocus: Int32Array = new Int32Array(MAX_ANTS * TALLY_WORDS);
/** By link: the replies in which the two are now in range, and those in which the foe kills the fighter. */
const touches: Int32Array = new Int32Array(MAX_LINKS);
const blows: Int32Array = new Int32Array(MAX_LINKS);
/** What each fighter now adds to the score. */
const earnings: Float64Array = new Float64Array(MAX_ANTS);

/** The ants whose fate must be worked out again: foes by their number, and fighters after them. */
const stale: Int32Array = new Int32Array(2 * MAX_ANTS);
const isStale: Int32Array = new Int32Array(2 * MAX_ANTS);
let staleCount: number = 0;

export function startOutcome(fighterCount: number, foeCount: number, radius2: number): void {
  staleCount = 0;
  for (let word = 0; word < fighterCount * STEP_COUNT * TALLY_WORDS; word++) fighterFocus[word] = 0;
  for (let word = 0; word < foeCount * TALLY_WORDS; word++) foeFocus[word] = 0;
  for (let foe = 0; foe < foeCount; foe++) foeDeaths[foe] = isStale[foe] = 0;
  countFeuds(foeFocus, foeCount, radius2);
  for (let fighter = 0; fighter < fighterCount; fighter++) {
    isStale[MAX_ANTS + fighter] = 0;
    earnings[fighter] = 0;
    for (let link = fighterLinks[fighter]; link < fighterLinks[fighter + 1]; link++) {
      touches[link] = blows[link] = 0;
      for (let step = 0; step < STEP_COUNT; step++)
        adjust(fighterFocus, fighter * STEP_COUNT + step, contacts[link * STEP_COUNT + step], 0);
    }
    noteStep(fighter);
  }
}

function markStale(ant: number): void {
  if (isStale[ant] !== 0) return;
  isStale[ant] = 1;
  stale[staleCount++] = ant;
}

/** Call this for each fighter whose step has changed, and then `rescore`. */
export function noteStep(fighter: number): void {
  const step = steps[fighter];
  for (let link = fighterLinks[fighter], end = fighterLinks[fighter + 1]; link < end; link++) {
    const before = touches[link];
    const after = contacts[link * STEP_COUNT + step];
    if ((before | after) === 0) continue;
    touches[link] = after;
    adjust(foeFocus, linkFoes[link], after & ~before, before & ~after);
    markStale(linkFoes[link]);
  }
  markStale(MAX_ANTS + fighter);
}

/** The change in the score, summed over the replies. */
export function rescore(replyCount: number): number {
  let change: number = 0;
  // Foes come first, because they make more fighters stale.
  for (let index = 0, end = staleCount; index < end; index++) {
    if (stale[index] < MAX_ANTS) change += rescoreFoe(stale[index]);
  }
  for (let index = 0; index < staleCount; index++) {
    if (stale[index] >= MAX_ANTS) change += rescoreFighter(stale[index] - MAX_ANTS, replyCount);
    isStale[stale[index]] = 0;
  }
  staleCount = 0;
  return change;
}

function rescoreFoe(foe: number): number {
  let deaths = 0;
  for (let link = foeLinks[foe]; link >= 0; link = nextLinks[link]) {
    const fighter = linkFighters[link];
    const touch = touches[link];
    let blow = 0;
    if (touch !== 0) {
      const move = fighter * STEP_COUNT + steps[fighter];
      deaths |= touch & ~exceeds(fighterFocus, move, foeFocus, foe);
      blow = touch & ~exceeds(foeFocus, foe, fighterFocus, move);
    }
    if (blow !== blows[link]) markStale(MAX_ANTS + fighter);
    blows[link] = blow;
  }
  const moreDeaths = countBits(deaths) - countBits(foeDeaths[foe]);
  foeDeaths[foe] = deaths;
  return foeWorths[foe] * moreDeaths;
}

function rescoreFighter(fighter: number, replyCount: number): number {
  let deaths = 0;
  for (let link = fighterLinks[fighter], end = fighterLinks[fighter + 1]; link < end; link++)
    deaths |= blows[link];
  fighterDeaths[fighter] = deaths;
  const before = earnings[fighter];
  earnings[fighter] = stakes[fighter * STEP_COUNT + steps[fighter]] * (replyCount - countBits(deaths));
  return earnings[fighter] - before;
}
