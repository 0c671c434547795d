import champion from "../../bots/halite1/champion/index.js";
import type { Bot } from "../../src/core/bot.js";
import type { Backend } from "../../src/core/tools.js";
import type { GameMap } from "../../src/games/halite1/board.js";
import type { BenchCase } from "../suite.js";
import { wholeTurnVariants } from "../whole-turns.js";
import { lateDuel, messagesOf, turnOn } from "./boards.js";

type Call = () => unknown;

const SIDES: readonly number[] = [20, 50];
const TURN_COUNT = 20;

/** A late duel with every wall down. */
function openWar(side: number): GameMap {
  const map = lateDuel(side, 1);
  return {
    ...map,
    strengths: map.strengths.map((each: number, square: number): number => (map.owners[square] ? each : 0)),
  };
}

function fightOn(side: number, backend: Backend): Call {
  const turn = turnOn(openWar(side), backend);
  const [gain, odds] = [0, 1].map(
    (value: number): Float64Array => new Float64Array(5 * side * side).fill(value),
  );
  return (): void => {
    for (const square of turn.mySquares) turn.move(square, "still");
    turn.fight({ gain, odds });
  };
}

export function* suite(): Iterable<BenchCase> {
  // The opening is start-up time, not turn time.
  const parameters = { ...champion.parameters, openings: { value: 0, min: 0, max: 0 } };
  for (const side of SIDES) {
    const scene = `${side}x${side}`;
    yield {
      name: "fight (100 sweeps)",
      scene,
      variants: (): Record<string, Call> => ({ wasm: fightOn(side, "wasm"), ts: fightOn(side, "ts") }),
    };
    yield {
      name: "whole turn (champion)",
      scene,
      jobs: TURN_COUNT,
      variants: (): Record<string, Call> =>
        wholeTurnVariants({ ...champion, parameters } as Bot, messagesOf(openWar(side), TURN_COUNT)),
    };
  }
}
