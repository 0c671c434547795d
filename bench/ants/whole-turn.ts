import forager from "../../bots/ants/forager/index.js";
import {
  CONTEST_SETTINGS,
  type OwnedReport,
  type SquareReport,
} from "../../src/games/ants/protocol/message.js";
import { messageText } from "../../src/games/ants/protocol/writer.js";
import type { BenchCase, PipeScene, Suite, SuiteInput } from "../suite.js";
import { wholeTurnVariants } from "../whole-turns.js";
import { crowdedScene, randomScene, type Scene } from "./scenes.js";

const TURNS = 20;

/** The set-up, then the same position turn after turn, with all of the water sent on the first. */
function messagesOf({ width, height, water, ants, enemies, food }: Scene): string[] {
  const report = (square: number): SquareReport => ({ row: Math.floor(square / width), col: square % width });
  const owned = (squares: readonly number[], owner: number): OwnedReport[] =>
    squares.map((square: number): OwnedReport => ({ ...report(square), owner }));
  const lakes = [...water.keys()].filter((square: number): boolean => water[square] !== 0).map(report);
  const seen = {
    hills: [...owned(ants.slice(0, 1), 0), ...owned(enemies.slice(-1), 1)],
    ants: [...owned(ants, 0), ...owned(enemies, 1)],
    food: food.map(report),
    dead: [],
  };
  const messages = [
    messageText({ phase: "setup", ...CONTEST_SETTINGS, rows: height, cols: width, playerSeed: 1n }),
  ];
  for (let turn = 1; turn <= TURNS; turn++) {
    messages.push(messageText({ phase: "turn", turn, water: turn === 1 ? lakes : [], ...seen }));
  }
  return messages;
}

export const suite: Suite = function* ({ sizes }: SuiteInput): Iterable<BenchCase> {
  for (const size of sizes) {
    const scene = crowdedScene(size);
    if (scene === null) continue;
    const variants = (): Record<string, () => void> => wholeTurnVariants(forager, messagesOf(scene));
    yield { name: "whole turn (forager)", scene: `${size} ants`, size, jobs: TURNS, variants };
  }
};

export function pipeScene(): PipeScene {
  return { name: "500 ants on 200x200", messages: messagesOf(randomScene(200, 500)) };
}
