import { format } from "node:util";
import type { Bot } from "../core/bot.js";
import { BackendMismatch, InputError, isErrorOf, messageOf } from "../core/errors.js";
import { BotRunner, type RunnerOptions } from "./bot-runner.js";
import { TURN_TIME_VARIABLE } from "./countdown.js";
import { LogFile } from "./log-file.js";
import { divertOutput } from "./output-guard.js";
import { createChunkReader } from "./read-messages.js";
import { warmUp } from "./warm-up.js";

export interface ServeOptions extends Omit<RunnerOptions, "log"> {
  /** `halyard-<process id>.log` by default. */
  readonly logPath?: string;
}

/**
 * Speaks the official protocol on stdin and stdout until the input or the game ends; the caller then
 * ends the process. `load` runs under the output guard, so a bot may print while it is imported.
 */
export async function serve(load: () => Promise<Bot>, options: ServeOptions = {}): Promise<void> {
  const send = process.stdout.write.bind(process.stdout);
  const log = new LogFile(options.logPath ?? `halyard-${process.pid}.log`).write;
  const restoreOutput = divertOutput(log);
  process.on("uncaughtException", (error: unknown): void => log(`${format(error)}\n`));
  process.stdout.on("error", (): void => process.exit(0));
  const told = Number(process.env[TURN_TIME_VARIABLE]);
  const turnTimeMs = options.turnTimeMs ?? (told > 0 ? told : undefined);
  try {
    await converse(await load(), { ...options, turnTimeMs, log }, send);
  } catch (error) {
    log(`${format(error)}\n`);
    restoreOutput();
    throw error;
  }
  await new Promise((flushed: (value: unknown) => void): unknown => send("", flushed));
}

function converse(bot: Bot, options: RunnerOptions, send: (text: string) => void): Promise<void> {
  const runner = new BotRunner(bot, options);
  const readChunk = createChunkReader(bot.sdk.protocol, options.backend);
  let isMidLine = false;
  return new Promise((resolve: () => void, reject: (error: unknown) => void): void => {
    const onChunk = (chunk: string): void => {
      let receivedAt = performance.now();
      isMidLine = !chunk.endsWith("\n");
      try {
        for (const message of readChunk(chunk)) {
          if (message.phase === "end") resolve();
          else {
            if (message.phase === "setup") warmUp(bot, message, options);
            send(`${runner.answer(message, receivedAt).join("\n")}\n`);
            receivedAt = performance.now();
          }
        }
      } catch (error) {
        const problem = `cannot read the ${bot.sdk.game} engine's input: ${messageOf(error)}`;
        if (isErrorOf(BackendMismatch, error)) reject(error);
        // An engine that dies in the middle of a line has only ended the game.
        else if (!process.stdin.readableEnded) reject(new InputError(problem));
        process.stdin.destroy();
      }
    };
    const onEnd = (): void => {
      if (isMidLine) onChunk("\n");
      resolve();
    };
    process.stdin.setEncoding("utf8").on("data", onChunk).on("end", onEnd).on("error", resolve);
  });
}
