import champion from "../../bots/halite2/champion/index.js";
import type { Bot } from "../../src/core/bot.js";
import type { Backend } from "../../src/core/tools.js";
import {
  createTurn,
  MAX_THRUST,
  type Point,
  pointAt,
  type Reply,
  type SceneShip,
} from "../../src/games/halite2/index.js";
import type { BenchCase, SuiteInput } from "../suite.js";
import { wholeTurnVariants } from "../whole-turns.js";
import { battlefieldMessages } from "./battlefield.js";

const SIDES: readonly number[] = [3, 12];
const REPLIES = 12;
const TRIALS = 100;
const TURNS = 2;
/** The champion's budget stops growing long before this, so larger sizes would only time its bookkeeping. */
const MOST_SHIPS = 1000;

/** Two blocks of ships just in reach of each other. Each reply is a dash in one direction. */
function fightOn(backend: Backend, side: number): () => unknown {
  const ships = Array.from({ length: 2 * side }, (_: unknown, index: number): SceneShip => {
    const [owner, place] = [index % 2, index >> 1];
    return { owner, x: 100 + (2 * owner - 1) * (5 + 1.5 * Math.floor(place / 4)), y: 80 + 1.5 * (place % 4) };
  });
  const replies = Array.from({ length: REPLIES }, (_: unknown, index: number): Reply => {
    const velocity = pointAt({ x: 0, y: 0 }, (360 * index) / REPLIES, MAX_THRUST);
    return { weight: 1, velocityOf: (): Point => velocity };
  });
  return (): unknown => {
    const turn = createTurn({ ships, backend });
    for (const ship of turn.myShips) turn.moveTo(ship, { x: 105, y: 82 });
    return turn.fight({ replies, trials: TRIALS });
  };
}

export function* suite({ sizes }: SuiteInput): Iterable<BenchCase> {
  for (const side of SIDES) {
    yield {
      name: `combat plan against ${REPLIES} replies`,
      scene: `${side} ships a side`,
      jobs: TRIALS * side,
      variants: (): Record<string, () => unknown> => ({
        wasm: fightOn("wasm", side),
        ts: fightOn("ts", side),
      }),
    };
  }
  for (const size of sizes.filter((ships: number): boolean => ships <= MOST_SHIPS)) {
    yield {
      name: "whole turn (champion)",
      scene: `${size} ships`,
      jobs: TURNS,
      variants: (): Record<string, () => void> =>
        wholeTurnVariants(champion as Bot, battlefieldMessages(size, TURNS)),
    };
  }
}
