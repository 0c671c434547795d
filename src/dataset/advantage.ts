/** The share of a change in prospects that is laid to the turn before. It gives a horizon of about 25 turns. */
const CREDIT_DECAY = 0.96;

/**
 * For each turn, how much the prospects rose afterwards, the sooner the more: generalised advantage estimation
 * with the game's own guess as the value. `result` follows the last of `prospects`.
 */
export function advantagesOf(prospects: readonly number[], result: number): number[] {
  const advantages = new Array<number>(prospects.length);
  let later = 0;
  for (let turn = prospects.length - 1; turn >= 0; turn--) {
    later = (prospects[turn + 1] ?? result) - prospects[turn] + CREDIT_DECAY * later;
    advantages[turn] = later;
  }
  return advantages;
}
