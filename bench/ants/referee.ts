import type { Answer } from "../../src/core/match.js";
import type { Prompt } from "../../src/core/protocol.js";
import type { AntsReplay } from "../../src/games/ants/replay/open-replay.js";
import { Playback } from "../../src/games/ants/replay/playback.js";
import type { Recording } from "../../src/games/ants/replay/recording.js";
import type { BenchCase, RecordedGame, SuiteInput } from "../suite.js";

type Variants = Record<string, () => void>;

/** Each step gives every seat its observation, judges the replies' text, plays the turn and records it. */
function refereeVariants(recording: Recording): Variants {
  const turns = [...new Playback(recording).turns()];
  const play = (observe: (prompt: Prompt) => unknown): void => {
    const { match } = new Playback(recording);
    turns.forEach((answers: Answer[]): void => {
      for (const seat of answers.keys()) if (match.isPlaying(seat)) observe(match.prompt(seat));
      match.step(answers);
    });
  };
  return {
    "as text": (): void => play((prompt: Prompt): unknown => prompt.text()),
    "as data": (): void => play((prompt: Prompt): unknown => prompt.message()),
  };
}

export function suite({ recordings }: SuiteInput): BenchCase[] {
  return recordings.map(
    ({ name, replay }: RecordedGame): BenchCase => ({
      name: "referee step",
      scene: name,
      jobs: Math.max(1, replay.turnCount),
      variants: (): Variants => refereeVariants((replay as AntsReplay).recording),
    }),
  );
}
