import type { Answer } from "../../src/core/match.js";
import type { Recording } from "../../src/games/halite2/replay/format.js";
import { readRecording } from "../../src/games/halite2/replay/read-recording.js";
import { recordedAnswers, restart } from "../../src/games/halite2/replay/reenact.js";
import { verifyExactly } from "../../src/games/halite2/replay/verify.js";
import type { Halite2Match } from "../../src/games/halite2/rules/match.js";
import type { BenchCase, Suite, SuiteInput } from "../suite.js";

/** Recorded games played again from the bots' reply lines, timed per turn. One that is not exact drifts from its record. */
export const suite: Suite = function* ({ recordings }: SuiteInput): Iterable<BenchCase> {
  for (const { name: scene, document, replay } of recordings) {
    const timing = (name: string, beforeStep: (match: Halite2Match) => void): BenchCase => ({
      name,
      scene,
      jobs: replay.turnCount,
      variants: (): Record<string, () => void> => ({ ts: reenactment(readRecording(document), beforeStep) }),
    });
    yield timing("referee step", (): void => {});
    yield timing("referee turn with messages", makeMessages);
  }
};

function makeMessages(match: Halite2Match): void {
  for (const seat of match.entrants.keys()) if (match.isPlaying(seat)) match.prompt(seat).message();
}

function reenactment(recording: Recording, beforeStep: (match: Halite2Match) => void): () => void {
  const { profile } = verifyExactly(recording);
  const turns = recording.frames.map((_: unknown, turn: number): Answer[] =>
    recordedAnswers(recording, turn),
  );
  return (): void => {
    const match = restart(recording, profile, false);
    for (const answers of turns) {
      beforeStep(match);
      match.step(answers);
    }
  };
}
