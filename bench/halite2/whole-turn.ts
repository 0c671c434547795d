import tactician from "../../bots/halite2/tactician/index.js";
import type { Bot } from "../../src/core/bot.js";
import type { BenchCase, PipeScene, SuiteInput } from "../suite.js";
import { wholeTurnVariants } from "../whole-turns.js";
import { battlefieldMessages } from "./battlefield.js";

const TURNS_IN_PROCESS = 4;
const TURNS_THROUGH_PIPE = 40;

export function* suite({ sizes }: SuiteInput): Iterable<BenchCase> {
  for (const size of sizes) {
    yield {
      name: "whole turn (tactician)",
      scene: `${size} ships`,
      size,
      jobs: TURNS_IN_PROCESS,
      variants: (): Record<string, () => void> =>
        wholeTurnVariants(tactician as Bot, battlefieldMessages(size, TURNS_IN_PROCESS)),
    };
  }
}

export function pipeScene(): PipeScene {
  return { name: "500 ships a side on 384x256", messages: battlefieldMessages(1000, TURNS_THROUGH_PIPE) };
}
