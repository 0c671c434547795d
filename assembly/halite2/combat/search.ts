import { seedDice } from "../../shared/dice";
import { reserve } from "../../shared/memory";
import { results } from "../buffers";
import { MAX_SIDE } from "../limits";
import { findAllContacts, findContacts, rowOf } from "./contacts";
import { moves, setMove } from "./moves";
import { proposeForGroup, proposeForOne } from "./proposals";
import { scorePlan } from "./score";
import { skirmish } from "./skirmish";
import { musterUnits } from "./volleys";

/** One trial in so many moves a group. */
const GROUP_PERIOD = 4;
/** A climb spends this part of its trials on choosing where to start. */
const OPENING_PART = 6;

/** The moves that the climb stands on, and their score. */
const kept: StaticArray<i32> = reserve<i32>(MAX_SIDE);
let keptScore: f64 = 0;

/**
 * Climbs several times, first from the safe moves in `results`, and leaves the best moves there and their
 * gains in `replyGain`.
 */
export function searchSkirmish(climbs: i32, trials: i32, seed: i32): void {
  seedDice(seed);
  musterUnits();
  let bestScore = adoptResults();
  keptScore = bestScore;
  for (let climb = 0; climb < climbs; climb++) {
    if (climb > 0) keptScore = -Infinity;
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

function adoptResults(): f64 {
  for (let mover = 0; mover < skirmish.moverCount; mover++) kept[mover] = results[mover];
  for (let body = 0; body < skirmish.bodyCount; body++) setMove(body, results[body]);
  findAllContacts();
  return scorePlan();
}

/** Keeps the moves that were just proposed if they score better, and else takes them back. */
function judge(areSafe: bool): void {
  let changed = 0;
  for (let mover = 0; mover < skirmish.moverCount; mover++)
    changed |= i32(moves[mover] !== kept[mover]) << mover;
  if (areSafe && changed !== 0) {
    for (let rest = changed; rest !== 0; rest &= rest - 1) {
      rowOf[ctz(rest)] ^= 1;
      findContacts(ctz(rest));
    }
    const score = scorePlan();
    if (score > keptScore) {
      keptScore = score;
      for (; changed !== 0; changed &= changed - 1) kept[ctz(changed)] = moves[ctz(changed)];
    }
    for (let rest = changed; rest !== 0; rest &= rest - 1) rowOf[ctz(rest)] ^= 1;
  }
  for (; changed !== 0; changed &= changed - 1) setMove(ctz(changed), kept[ctz(changed)]);
}
