import { Cutoff, type CutoffSettings, NO_CUTOFF, NOT_RAZING } from "../rules/cutoff.js";
import type { OlderRules } from "../rules/older-rules.js";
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
  const { board } = referee;
  const watches = SHARES.map((share: number): Cutoff => new Cutoff(board, { ...NO_CUTOFF, share }, older));
  const longestBefore = SHARES.map((): number => 0);
  let hillsBefore = board.standingHills;
  referee.onTurn = (): void => {
    if (board.turn === 0) return;
    for (const [index, watch] of watches.entries()) {
      longestBefore[index] = Math.max(longestBefore[index], watch.counter);
      watch.update(hillsBefore);
    }
    hillsBefore = board.standingHills;
  };
  playback.playOut();
  const found = watches.findIndex(
    ({ counter }: Cutoff, index: number): boolean => counter > longestBefore[index],
  );
  return referee.ending !== null || found < 0
    ? NO_CUTOFF
    : { turns: watches[found].counter, share: SHARES[found] };
}
