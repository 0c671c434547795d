import type { Answer } from "../../src/core/match.js";
import type { Prompt } from "../../src/core/protocol.js";
import { game } from "../../src/games/halite1/game.js";
import type { Recording } from "../../src/games/halite1/replay/recording.js";
import type { Halite1Replay } from "../../src/games/halite1/replay/replay.js";
import { Halite1Match } from "../../src/games/halite1/rules/match.js";
import { recordGame } from "../recordings.js";
import type { BenchCase, RecordedGame, SuiteInput } from "../suite.js";

type Variants = Record<string, () => void>;

/** The slowest replies that are usual: like the official starters, an order for every square, still or not. */
function answersIn({ terrain, names, frames, moves }: Recording): Answer[][] {
  const answer = (line: string): Answer => ({ lines: [line], milliseconds: 0, failure: null });
  const turns = moves.map((directions: Uint8Array, turn: number): Answer[] => {
    const orders = names.map((): number[] => []);
    for (const [square, owner] of frames[turn].owners.entries()) {
      orders[owner - 1]?.push(square % terrain.width, Math.floor(square / terrain.width), directions[square]);
    }
    return orders.map((numbers: number[]): Answer => answer(numbers.join(" ")));
  });
  return [names.map(answer), ...turns];
}

/** Each step gives every seat its observation, reads the replies, plays the turn and records it. */
function refereeVariants(recording: Recording): Variants {
  const answers = answersIn(recording);
  const play = (observe: (prompt: Prompt) => unknown): void => {
    const match = new Halite1Match({ ...recording.terrain, ...recording.frames[0] }, recording.names, true);
    for (const replies of answers) {
      for (const seat of replies.keys()) observe(match.prompt(seat));
      match.step(replies);
    }
  };
  return {
    "as text": (): void => play((prompt: Prompt): unknown => prompt.text()),
    "as data": (): void => play((prompt: Prompt): unknown => prompt.message()),
  };
}

function refereeCase({ name, replay }: RecordedGame): BenchCase {
  const { recording } = replay as Halite1Replay;
  const { width, height } = recording.terrain;
  return {
    name: "referee step",
    scene: `${name}, ${width}x${height}`,
    jobs: replay.turnCount,
    variants: (): Variants => refereeVariants(recording),
  };
}

export async function* suite({ recordings }: SuiteInput): AsyncIterable<BenchCase> {
  yield refereeCase(await recordGame(game, ["improved", "improved"], { width: 50, height: 50 }));
  yield* recordings.map(refereeCase);
}
