import type { Bot } from "../src/core/bot.js";
import type { Exchange, Replay } from "../src/core/replay.js";
import type { Backend } from "../src/core/tools.js";
import { BotRunner } from "../src/runtime/bot-runner.js";
import { createChunkReader } from "../src/runtime/read-messages.js";
import type { BenchCase, RecordedGame } from "./suite.js";

type Variants = Record<string, () => void>;

/** A bot's turns on each backend, from the engine's text to the reply's. */
export function wholeTurnVariants(bot: Bot, messages: readonly string[]): Variants {
  const playOn = (backend: Backend): void => {
    const runner = new BotRunner(bot, { backend, timeLimits: false });
    const read = createChunkReader(bot.sdk.protocol, backend);
    for (const text of messages) for (const message of read(text)) runner.answer(message);
    if (runner.firstError !== null) throw new Error(`${bot.name} threw on ${runner.firstError}`);
  };
  return { wasm: (): void => playOn("wasm"), ts: (): void => playOn("ts") };
}

/** The mean turn of the seat that had the most to do. */
export function recordedTurnsCase(bot: Bot, { name, replay }: RecordedGame): BenchCase {
  const messages = busiestSeatInput(replay);
  return {
    name: `whole turn (${bot.name})`,
    scene: name,
    jobs: messages.length,
    variants: (): Variants => wholeTurnVariants(bot, messages),
  };
}

function busiestSeatInput(replay: Replay): string[] {
  const workloads = replay.players.map((_player: unknown, seat: number): number => {
    let units = 0;
    for (const exchange of replay.exchanges(seat)) units += exchange.unitCount;
    return units;
  });
  const exchanges = replay.exchanges(workloads.indexOf(Math.max(...workloads)));
  return Array.from(exchanges, (exchange: Exchange): string => exchange.prompt.text());
}
