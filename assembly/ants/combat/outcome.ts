import { reserve } from "../../shared/memory";
import { fighterDeaths, foeDeaths, foeWorths, MAX_ANTS, STEP_COUNT, stakes, steps } from "./buffers";
import { countFeuds } from "./feuds";
import { contacts, fighterLinks, foeLinks, linkFighters, linkFoes, MAX_LINKS, nextLinks } from "./links";
import { adjust, exceeds, TALLY_WORDS } from "./tally";

// Who dies in each reply, kept up to date as the plan changes. An ant's focus is its count of enemies in range.

/** By fighter and step, since nothing else in the plan can change it. */
const fighterFocus: StaticArray<i32> = reserve<i32>(MAX_ANTS * STEP_COUNT * TALLY_WORDS);
const foeFocus: StaticArray<i32> = reserve<i32>(MAX_ANTS * TALLY_WORDS);
/** By link: the replies in which the two are now in range, and those in which the foe kills the fighter. */
const touches: StaticArray<i32> = reserve<i32>(MAX_LINKS);
const blows: StaticArray<i32> = reserve<i32>(MAX_LINKS);
/** What each fighter now adds to the score. */
const earnings: StaticArray<f64> = reserve<f64>(MAX_ANTS);

/** The ants whose fate must be worked out again: foes by their number, and fighters after them. */
const stale: StaticArray<i32> = reserve<i32>(2 * MAX_ANTS);
const isStale: StaticArray<i32> = reserve<i32>(2 * MAX_ANTS);
let staleCount: i32 = 0;

export function startOutcome(fighterCount: i32, foeCount: i32, radius2: i32): void {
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

function markStale(ant: i32): void {
  if (isStale[ant] !== 0) return;
  isStale[ant] = 1;
  stale[staleCount++] = ant;
}

/** Call this for each fighter whose step has changed, and then `rescore`. */
export function noteStep(fighter: i32): void {
  const step = steps[fighter];
  for (let link = fighterLinks[fighter], end = fighterLinks[fighter + 1]; link < end; link++) {
    const before = touches[link];
    const after = contacts[link * STEP_COUNT + step];
    if ((before | after) === 0) continue;
    touches[link] = after;
    inline.always(adjust(foeFocus, linkFoes[link], after & ~before, before & ~after));
    inline.always(markStale(linkFoes[link]));
  }
  markStale(MAX_ANTS + fighter);
}

/** The change in the score, summed over the replies. */
export function rescore(replyCount: i32): f64 {
  let change: f64 = 0;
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

function rescoreFoe(foe: i32): f64 {
  let deaths = 0;
  for (let link = foeLinks[foe]; link >= 0; link = nextLinks[link]) {
    const fighter = linkFighters[link];
    const touch = touches[link];
    let blow = 0;
    if (touch !== 0) {
      const move = fighter * STEP_COUNT + steps[fighter];
      deaths |= touch & ~inline.always(exceeds(fighterFocus, move, foeFocus, foe));
      blow = touch & ~inline.always(exceeds(foeFocus, foe, fighterFocus, move));
    }
    if (blow !== blows[link]) inline.always(markStale(MAX_ANTS + fighter));
    blows[link] = blow;
  }
  const moreDeaths = popcnt(deaths) - popcnt(foeDeaths[foe]);
  foeDeaths[foe] = deaths;
  return foeWorths[foe] * <f64>moreDeaths;
}

function rescoreFighter(fighter: i32, replyCount: i32): f64 {
  let deaths = 0;
  for (let link = fighterLinks[fighter], end = fighterLinks[fighter + 1]; link < end; link++)
    deaths |= blows[link];
  fighterDeaths[fighter] = deaths;
  const before = earnings[fighter];
  earnings[fighter] = stakes[fighter * STEP_COUNT + steps[fighter]] * <f64>(replyCount - popcnt(deaths));
  return earnings[fighter] - before;
}
