import type { Bot } from "../core/bot.js";
import type { Message } from "../core/protocol.js";
import { BotRunner, type RunnerOptions } from "./bot-runner.js";
import { createChunkReader } from "./read-messages.js";

/** A bot that thinks until its deadline must not spend its start-up time on made-up turns. */
const REHEARSAL_SHARE = 0.02;
/** No made-up turn starts after this share of the start-up time, so a slow strategy or machine rehearses fewer. */
const START_UP_SHARE = 0.1;

/** Plays a short made-up game, from text to reply, so that turn 1 runs compiled code. */
export function warmUp<M extends Message>(bot: Bot<M>, setup: M, options: RunnerOptions): void {
  const startedAt = performance.now();
  const { sdk } = bot;
  const performer: Bot<M> = bot.rehearse ? bot : { ...bot, setup: undefined, play: sdk.understudy };
  const { backend, parameters } = options;
  const runner = new BotRunner(performer, { backend, parameters, deadlineShare: REHEARSAL_SHARE });
  let endAt: number | undefined;
  for (const message of createChunkReader(sdk.protocol, backend)(sdk.rehearsalInput(setup))) {
    runner.answer(message);
    endAt ??= startedAt + START_UP_SHARE * runner.limitMs;
    if (runner.wasStopped || performance.now() > endAt) return;
  }
}
