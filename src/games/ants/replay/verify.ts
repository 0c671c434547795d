import type { Difference } from "../../../core/replay.js";
import type { OlderRules } from "../rules/older-rules.js";
import { type CutoffSettings, NOT_GATHERING, NOT_RAZING } from "../rules/setup.js";
import { firstDifference } from "./differences.js";
import { inferCutoff } from "./infer-cutoff.js";
import { cutoffIn, Playback } from "./playback.js";
import { REVISION, type Recording } from "./recording.js";
import { recordingOf } from "./write-replay.js";

/** Newest first. An engine that has one of these has those above it too. */
const CHANGES: readonly (readonly [OlderRules, cause: string])[] = [
  [
    { ignoresSieges: true },
    "the older cutoff rule (before 5 December 2011), which a death on a hill did not delay",
  ],
  [
    { freeBonus: true },
    "the older scoring (before 16 November 2011), in which a lone survivor's victims lost no points",
  ],
  [
    { freeEjection: true },
    "the older scoring (before 15 November 2011), in which a crash or a timeout cost no points",
  ],
  [
    { bonusInHistory: true },
    "the older scoring (before 28 September 2011), which put the bonus in the score history",
  ],
];

/**
 * The rules use whole numbers only, so no build has accidents to forgive. Up to the first difference, each turn
 * therefore starts from the recorded position.
 */
export function verifyRecording(recording: Recording): Difference | null {
  const { revision } = recording.replaydata;
  if (revision < REVISION) {
    const likelyCause = "the older rules (before 20 September 2011), which had no hills and scored kills";
    return { turn: 0, subject: "revision", recorded: `${revision}`, computed: `${REVISION}`, likelyCause };
  }
  const { difference } = playAgain(recording, {});
  if (difference === null) return null;
  let older: OlderRules = {};
  for (const [change, likelyCause] of CHANGES) {
    older = { ...older, ...change };
    // Only rules that explain the whole game are blamed, so that they excuse no forgery.
    if (playAgain(recording, older).difference === null) return { ...difference, likelyCause };
  }
  return difference;
}

/** A game as the rules play it from a record's moves. */
interface Replayed {
  readonly computed: Recording;
  readonly cutoff: CutoffSettings;
  readonly difference: Difference | null;
}

/** Under the cutoff that the record states or implies. */
export function playAgain(recording: Recording, older: OlderRules): Replayed {
  const { cutoff, cutoff_turn, cutoff_percent } = recording.replaydata;
  const stated = playUnder(recording, cutoffIn(recording), older);
  const isCutOff = [cutoff ?? NOT_RAZING, stated.computed.replaydata.cutoff].some(
    (ending: string | undefined): boolean => ending === NOT_RAZING || ending === NOT_GATHERING,
  );
  if (stated.difference === null || !isCutOff || (cutoff_turn ?? cutoff_percent) !== undefined) return stated;
  return playUnder(recording, inferCutoff(recording, older), older);
}

function playUnder(recording: Recording, cutoff: CutoffSettings, older: OlderRules): Replayed {
  const { referee } = new Playback(recording, cutoff, older).playOut();
  if (older.bonusInHistory) {
    for (const { id, score } of referee.board.players) referee.history.scores[id].splice(-1, 1, score);
  }
  const computed = recordingOf(referee);
  return { computed, cutoff, difference: firstDifference(recording, computed) };
}
