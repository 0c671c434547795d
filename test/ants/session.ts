import { defineBot, type Turn } from "halyard/ants";
import type { Backend } from "../../src/core/tools.js";
import {
  type AntsMessage,
  CONTEST_SETTINGS,
  type Settings,
  type Sightings,
} from "../../src/games/ants/protocol/message.js";
import { sightingsIn } from "../../src/games/ants/sdk/scene.js";
import { BotRunner } from "../../src/runtime/bot-runner.js";

export type TestTurn = Turn<never, { notes: string[] }>;
export type Strategy = (turn: TestTurn) => void;

/** A bot whose strategy is given turn by turn. What the strategy throws, such as a failed expectation, comes out. */
export function scriptedBot(backend: Backend = "verify", timeLimits = false) {
  let strategy: Strategy = () => {};
  let latest!: TestTurn;
  const bot = defineBot({
    name: "scripted",
    antState: () => ({ notes: [] as string[] }),
    play(turn) {
      latest = turn;
      strategy(turn);
    },
  });
  const runner = new BotRunner(bot, { backend, timeLimits });
  return (message: AntsMessage, play: Strategy = () => {}) => {
    strategy = play;
    const reply = runner.answer(message);
    if (runner.firstError !== null) throw new Error(runner.firstError);
    return { turn: latest, orders: reply.slice(0, -1), runner };
  };
}

/** A game whose turns are drawn as map rows, which show only what the engine would report. */
export function session(settings: Partial<Settings> = {}) {
  const answer = scriptedBot("verify", settings.turnTimeMs !== undefined);
  let turn = 0;
  return (rows: string[], play?: Strategy, more: Partial<Sightings> = {}) => {
    const size = { rows: rows.length, cols: rows[0].length };
    if (turn === 0) answer({ phase: "setup", ...CONTEST_SETTINGS, playerSeed: 1n, ...size, ...settings });
    return answer({ phase: "turn", turn: ++turn, ...sightingsIn(rows), ...more }, play);
  };
}

export const coordinates = (places: readonly { x: number; y: number }[]) =>
  places.map(({ x, y }) => `${x},${y}`);
export const ordersOf = (turn: Pick<Turn, "myAnts">) => turn.myAnts.map((ant) => ant.order ?? "-").join("");
