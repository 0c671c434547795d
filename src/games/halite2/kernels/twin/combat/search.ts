import { MAX_SIDE } from "../../limits.js";
import { results } from "../buffers.js";
import { lowestBit } from "./bits.js";
import { findAllContacts, findContacts, rowOf } from "./contacts.js";
import { moves, setMove } from "./moves.js";
import { proposeForGroup, proposeForOne, seedProposals } from "./proposals.js";
import { scorePlan } from "./score.js";
import { skirmish } from "./skirmish.js";
import { musterUnits } from "./volleys.js";

/** One trial in so many moves a group. */
const GROUP_PERIOD = 4;
/** A climb spends this part of its trials on choosing where to start. */
const OPENING_PART = 6;

/** The moves that the climb stands on, and their score. */
const kept: Int32Array = new Int32Array(MAX_SIDE);
let keptScore: number = 0;

/**
 * Climbs several times, first from the safe moves in `results`, and leaves the best moves there and their
 * gains in `replyGain`.
 */
export function searchSkirmish(climbs: number, trials: number, seed: number): void {
  seedProposals(seed);
  musterUnits();
  let bestScore = adoptResults();
  keptScore = bestScore;
  for (let climb = 0; climb < climbs; climb++) {
    if (climb > 0) keptScore = Number.NEGATIVE_INFINITY;
    for (let trial = 0; trial < trials; trial++) {
      const isOpening = climb > 0 && trial * OPENING_PART < trials;
      if (isOpening) judge(proposeForGroup(true));
      else
        judge(
          trial % GROUP_PERIOD === GROUP_PERIOD - 1
            ? proposeForGroup((trial & GROUP_PERIOD) === 0)
            : proposeForOne(),
        );
    }
    if (keptScore <= bestScore) continue;
    bestScore = keptScore;
    for (let mover = 0; mover < skirmish.moverCount; mover++) results[mover] = kept[mover];
  }
  adoptResults();
}

function adoptResults(): number {
  for (let mover = 0; mover < skirmish.moverCount; mover++) kept[mover] = results[mover];
  for (let body = 0; body < skirmish.bodyCount; body++) setMove(body, results[body]);
  findAllContacts();
  return scorePlan();
}

/** Keeps the moves that were just proposed if they score better, and else takes them back. */
function judge(areSafe: boolean): void {
  let changed = 0;
  for (let mover = 0; mover < skirmish.moverCount; mover++)
    changed |= Number(moves[mover] !== kept[mover]) << mover;
  if (areSafe && changed !== 0) {
    for (let rest = changed; rest !== 0; rest &= rest - 1) {
      rowOf[lowestBit(rest)] ^= 1;
      findContacts(lowestBit(rest));
    }
    const score = scorePlan();
    if (score > keptScore) {
      keptScore = score;
      for (; changed !== 0; changed &= changed - 1) kept[lowestBit(changed)] = moves[lowestBit(changed)];
    }
    for (let rest = changed; rest !== 0; rest &= rest - 1) rowOf[lowestBit(rest)] ^= 1;
  }
  for (; changed !== 0; changed &= changed - 1) setMove(lowestBit(changed), kept[lowestBit(changed)]);
}
