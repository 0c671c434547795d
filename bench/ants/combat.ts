import champion from "../../bots/ants/champion/index.js";
import type { Bot } from "../../src/core/bot.js";
import type { Backend } from "../../src/core/tools.js";
import { type Ant, createTurn, type Fighter, type Foe } from "../../src/games/ants/index.js";
import type { BenchCase, SuiteInput } from "../suite.js";
import { wholeTurnVariants } from "../whole-turns.js";
import { battlefieldMessages } from "./battlefield.js";

const SIDES: readonly number[] = [5, 100];
const REPLIES = 32;
const TRIALS = 100;
const TURNS = 10;
/** More would not fit the battlefield's lines. */
const MOST_ANTS = 1000;

/** Two lines of ants, one step out of range. The foes step at random. */
function fightOn(backend: Backend, side: number): () => unknown {
  const rows = [..."a..b......"].map((mark: string): string => mark.repeat(side).padEnd(side + 8, "."));
  const turn = createTurn(rows, { backend });
  const fighters = turn.myAnts.map((ant: Ant): Fighter => ({ ant, values: [1, 0.99, 1, 1.01, 1] }));
  const foes = turn.enemyAnts.map(
    (ant: Ant): Foe => ({
      ant,
      steps: Array.from({ length: REPLIES }, (): number => turn.random.integer(5)),
    }),
  );
  return (): unknown => turn.planFight(fighters, foes, { trials: TRIALS });
}

export function* suite({ sizes }: SuiteInput): Iterable<BenchCase> {
  for (const side of SIDES) {
    yield {
      name: `combat trial against ${REPLIES} replies`,
      scene: `${side} ants a side`,
      jobs: TRIALS * side,
      variants: (): Record<string, () => unknown> => ({
        wasm: fightOn("wasm", side),
        ts: fightOn("ts", side),
      }),
    };
  }
  for (const size of sizes.filter((ants: number): boolean => ants <= MOST_ANTS)) {
    yield {
      name: "whole turn (champion)",
      scene: `${size} ants a side on 200x120`,
      jobs: TURNS,
      variants: (): Record<string, () => void> =>
        wholeTurnVariants(champion as Bot, battlefieldMessages(size, TURNS)),
    };
  }
}
