import type { OlderRules } from "../rules/older-rules.js";
import { type Lead, NO_LEAD } from "../rules/resolver.js";
import { type CutoffSettings, NO_CUTOFF, NOT_RAZING } from "../rules/setup.js";
import { Playback } from "./playback.js";
import type { Recording } from "./recording.js";

/** Whole percentages from a half up. */
const SHARES: readonly number[] = Array.from(
  { length: 51 },
  (_: unknown, step: number): number => (50 + step) / 100,
);

/**
 * Settings under which the game ends in its last turn and no sooner, for the official engine does not record them.
 * A game that ends there anyway is given no cutoff.
 */
export function inferCutoff(recording: Recording, older: OlderRules): CutoffSettings {
  if (recording.game_length === 0 && recording.replaydata.cutoff === NOT_RAZING)
    return { ...NO_CUTOFF, turns: 0 };
  const playback = new Playback(recording, NO_CUTOFF, older);
  const { referee } = playback.match;
  const leads = SHARES.map((): Lead => NO_LEAD);
  const longestBefore = SHARES.map((): number => 0);
  referee.onTurn = (): void => {
    if (referee.board.turn === 0) return;
    for (const [index, lead] of leads.entries()) {
      longestBefore[index] = Math.max(longestBefore[index], lead.turns);
      leads[index] = referee.resolver.leadAfter(lead, SHARES[index]);
    }
  };
  playback.playOut();
  const found = leads.findIndex(({ turns }, index) => turns > longestBefore[index]);
  return referee.ending !== null || found < 0
    ? NO_CUTOFF
    : { turns: leads[found].turns, share: SHARES[found] };
}
