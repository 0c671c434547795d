import improved from "../../bots/halite1/improved/index.js";
import type { Square, Turn } from "../../src/games/halite1/index.js";
import { understudy } from "../../src/games/halite1/sdk/rehearsal.js";
import type { BenchCase } from "../suite.js";
import { wholeTurnVariants } from "../whole-turns.js";
import { lateDuel, messagesOf, turnOn } from "./boards.js";

type Call = () => unknown;

const SIDES: readonly number[] = [20, 50, 100];
const TURN_COUNT = 100;

function productionsOf(turn: Turn): Float64Array {
  return Float64Array.from(turn.squares, ({ production }: Square): number => production);
}

/** Each is timed as a bot calls it, with the checks, the copies and the squares that it returns. */
const QUERIES: Readonly<Record<string, (turn: Turn) => Call>> = {
  border: (turn: Turn): Call => turn.border.bind(turn, turn.me),
  frontier: (turn: Turn): Call => turn.frontier.bind(turn, turn.me),
  "neighbour sums": (turn: Turn): Call => turn.neighbourSums.bind(turn, productionsOf(turn)),
  "distance field": (turn: Turn): Call => turn.distanceField.bind(turn, turn.frontier(), {}),
  "cost field": (turn: Turn): Call => turn.costField.bind(turn, turn.frontier(), productionsOf(turn), {}),
  tunnels: (turn: Turn): Call =>
    turn.tunnels.bind(turn, {
      costs: Float64Array.from(turn.squares, ({ strength }: Square): number => strength + 1),
      yields: productionsOf(turn),
    }),
  "influence (10 rounds)": (turn: Turn): Call =>
    turn.influence.bind(turn, productionsOf(turn), { decay: 0.8, rounds: 10 }),
};

export function* suite(): Iterable<BenchCase> {
  for (const [name, prepare] of Object.entries(QUERIES)) {
    for (const side of SIDES) {
      const variants = (): Record<string, Call> => ({
        wasm: prepare(turnOn(lateDuel(side), "wasm")),
        ts: prepare(turnOn(lateDuel(side), "ts")),
      });
      yield { name, scene: `${side}x${side}`, variants };
    }
  }
  for (const bot of [improved, { ...improved, name: "fields and moveAll", play: understudy }]) {
    for (const side of SIDES) {
      const variants = (): Record<string, Call> =>
        wholeTurnVariants(bot, messagesOf(lateDuel(side), TURN_COUNT));
      yield { name: `whole turn (${bot.name})`, scene: `${side}x${side}`, jobs: TURN_COUNT, variants };
    }
  }
}
