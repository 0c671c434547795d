import type { Bot } from "../core/bot.js";
import type { Message } from "../core/protocol.js";
import { BotRunner, type RunnerOptions } from "./bot-runner.js";
import { createChunkReader } from "./read-messages.js";

/** A bot that thinks until its deadline must not spend its start-up time on made-up turns. */
const REHEARSAL_SHARE = 0.02;

/** Plays a short made-up game, from text to reply, so that turn 1 runs compiled code. */
export function warmUp<M extends Message>(bot: Bot<M>, setup: M, options: RunnerOptions): void {
  const { sdk } = bot;
  const performer: Bot<M> = bot.rehearse ? bot : { ...bot, setup: undefined, play: sdk.understudy };
  const { backend, parameters } = options;
  const runner = new BotRunner(performer, { backend, parameters, deadlineShare: REHEARSAL_SHARE });
  for (const message of createChunkReader(sdk.protocol, backend)(sdk.rehearsalInput(setup))) {
    runner.answer(message);
    if (runner.wasStopped) return;
  }
}
