import { refusingMismatches } from "../backend/mismatch-watch.js";
import type { Bot } from "../core/bot.js";
import type { Message } from "../core/protocol.js";
import { BotRunner, type RunnerOptions } from "./bot-runner.js";
import { runWithin } from "./interrupt.js";
import { divertOutput } from "./output-guard.js";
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
  const settings = { backend, parameters, deadlineShare: REHEARSAL_SHARE };
  const runner = new BotRunner(performer, settings);
  const input = sdk.rehearsalInput(setup);
  const readGame = (): Iterable<M> => createChunkReader(sdk.protocol, backend)(input);
  const [first, second, ...rest] = readGame();
  runner.answer(first);
  const endAt = startedAt + START_UP_SHARE * runner.limitMs;
  const goesOn = (): boolean => !runner.wasStopped && performance.now() <= endAt;
  if (goesOn()) runner.answer(second);
  if (!goesOn()) return;

  // A turn's limit is known now. The other turns share one interruption, since each starts a thread.
  Object.assign(settings, { onOverrun: (): void => {} } satisfies RunnerOptions);
  const playRest = (): void => {
    for (const message of rest) if (goesOn()) runner.answer(message);
    for (let left = (sdk.rehearsalCount?.(setup) ?? 1) - 1; left > 0 && goesOn(); left--) {
      for (const message of readGame()) if (goesOn()) runner.answer(message);
    }
  };
  // Both undo what an interruption makes the runner skip.
  const restoreOutput = divertOutput((): void => {});
  try {
    refusingMismatches((): boolean => runWithin(endAt - performance.now() + runner.limitMs, playRest));
  } finally {
    restoreOutput();
  }
}
