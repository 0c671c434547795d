import { roll } from "../../shared/dice";
import { STEP_COUNT, steps } from "./buffers";
import { contacts, fighterLinks, foeLinks, linkFighters, linkFoes, nextLinks } from "./links";
import { canTake, isDrafted, shove } from "./plan";

/** One proposal in this many moves a group. */
const GROUP_ODDS: i32 = 5;

/** Drafts a random change around the fighter. False if it came to nothing. */
export function propose(fighter: i32): bool {
  const linkCount = fighterLinks[fighter + 1] - fighterLinks[fighter];
  if (linkCount > 0 && roll(GROUP_ODDS) === 0) {
    const foe = linkFoes[fighterLinks[fighter] + roll(linkCount)];
    return moveGroup(foe, roll(3) !== 0);
  }
  const step = (steps[fighter] + 1 + roll(STEP_COUNT - 1)) % STEP_COUNT;
  return canTake(fighter, step) && shove(fighter, step);
}

/** All who can reach a foe close in, or back off. One at a time, each of those steps would look like a blunder. */
function moveGroup(foe: i32, isCharge: bool): bool {
  for (let link = foeLinks[foe]; link >= 0; link = nextLinks[link]) {
    const fighter = linkFighters[link];
    if (isDrafted(fighter)) continue;
    const offset = roll(STEP_COUNT);
    let bestStep = -1;
    let bestFit = -64;
    for (let index = 0; index < STEP_COUNT; index++) {
      const step = (index + offset) % STEP_COUNT;
      const contact = popcnt(contacts[link * STEP_COUNT + step]);
      const fit = isCharge ? contact : -contact;
      if (fit <= bestFit || !canTake(fighter, step)) continue;
      bestStep = step;
      bestFit = fit;
    }
    if (bestStep >= 0 && !shove(fighter, bestStep)) return false;
  }
  return true;
}
