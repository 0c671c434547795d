import { roll, seedDice } from "../../shared/dice";
import { findLinks } from "./links";
import { rescore, startOutcome } from "./outcome";
import { closeDraft, noteDraft, revertDraft, startPlan } from "./plan";
import { propose } from "./proposals";

/** The largest loss, in ants, that the first round accepts. */
const FIRST_TOLERANCE: f64 = 0.5;
/** The share of the rounds after which no loss is accepted. */
const COOLING_SHARE: f64 = 0.8;

/** Anneals the plan. Each round proposes one change for each fighter. */
export function searchFight(
  fighterCount: i32,
  foeCount: i32,
  replyCount: i32,
  radius2: i32,
  rounds: i32,
  seed: i32,
): void {
  seedDice(seed);
  findLinks(fighterCount, foeCount, radius2);
  startPlan(fighterCount);
  startOutcome(fighterCount, foeCount, radius2);
  rescore(replyCount);
  for (let round = 0; round < rounds; round++) {
    const heat = max<f64>(0, 1 - <f64>round / (<f64>rounds * COOLING_SHARE));
    const tolerance = FIRST_TOLERANCE * heat * heat * heat * <f64>replyCount;
    for (let fighter = 0; fighter < fighterCount; fighter++)
      tryChange(fighter, (tolerance * <f64>roll(1024)) / 1024, replyCount);
  }
}

function tryChange(fighter: i32, tolerance: f64, replyCount: i32): void {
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
