import type { Bot } from "../core/bot.js";
import type { Message } from "../core/protocol.js";
import { BotRunner, type RunnerOptions } from "./bot-runner.js";
import { createChunkReader } from "./read-messages.js";

/** Plays a short made-up game, from text to reply, so that turn 1 runs compiled code. */
export function warmUp<M extends Message>(bot: Bot<M>, setup: M, options: RunnerOptions): void {
  const { sdk } = bot;
  const performer: Bot<M> = bot.rehearse ? bot : { ...bot, setup: undefined, play: sdk.understudy };
  const runner = new BotRunner(performer, { backend: options.backend, parameters: options.parameters });
  for (const message of createChunkReader(sdk.protocol)(sdk.rehearsalInput(setup))) {
    runner.answer(message);
    if (runner.interruptionCount > 0) return;
  }
}
