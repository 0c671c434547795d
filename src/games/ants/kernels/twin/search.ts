import { roll, seedDice } from "./dice.js";
import { findLinks } from "./links.js";
import { rescore, startOutcome } from "./outcome.js";
import { closeDraft, noteDraft, revertDraft, startPlan } from "./plan.js";
import { propose } from "./proposals.js";

/** The largest loss, in ants, that the first round accepts. */
const FIRST_TOLERANCE: number = 0.5;
/** The share of the rounds after which no loss is accepted. */
const COOLING_SHARE: number = 0.8;

/** Anneals the plan. Each round proposes one change for each fighter. */
export function searchFight(
  fighterCount: number,
  foeCount: number,
  replyCount: number,
  radius2: number,
  rounds: number,
  seed: number,
): void {
  seedDice(seed);
  findLinks(fighterCount, foeCount, radius2);
  startPlan(fighterCount);
  startOutcome(fighterCount, foeCount, radius2);
  rescore(replyCount);
  for (let round = 0; round < rounds; round++) {
    const heat = Math.max(0, 1 - round / (rounds * COOLING_SHARE));
    const tolerance = FIRST_TOLERANCE * heat * heat * heat * replyCount;
    for (let fighter = 0; fighter < fighterCount; fighter++)
      tryChange(fighter, (tolerance * roll(1024)) / 1024, replyCount);
  }
}

function tryChange(fighter: number, tolerance: number, replyCount: number): void {
  if (propose(fighter)) {
    noteDraft();
    if (rescore(replyCount) < -tolerance) {
      revertDraft();
      noteDraft();
      rescore(replyCount);
    }
  } else revertDraft();
  closeDraft();
}
