import type { Bot } from "../../core/bot.js";
import type { Answer, Failure } from "../../core/match.js";
import type { Message, Prompt, Protocol } from "../../core/protocol.js";
import { BotRunner, type RunnerOptions } from "../../runtime/bot-runner.js";
import { createTranslator } from "../../runtime/read-messages.js";
import { warmUp } from "../../runtime/warm-up.js";
import { ModuleRecord } from "./module-record.js";
import { keepTail, type Seat } from "./seat.js";

export interface ModuleSeatOptions extends RunnerOptions {
  /** Rehearse before the first turn, as a bot in its own process does. Needless after a process's first game. */
  readonly warmUp?: boolean;
  /** Needed for a bot that may be packed, with an SDK of its own. */
  readonly gameProtocol?: Protocol;
}

/** A bot that runs on the referee's thread and is handed its messages as data. */
export class ModuleSeat implements Seat {
  readonly thinksAlone: boolean = true;
  private readonly bot: Bot;
  private readonly options: ModuleSeatOptions;
  private readonly runner: BotRunner;
  private readonly translate: (prompt: Prompt) => Message;
  private readonly record: ModuleRecord = new ModuleRecord();
  private tail: string = "";
  private exit: Failure | null = null;

  constructor(bot: Bot, options: ModuleSeatOptions = {}) {
    this.bot = bot;
    this.options = options;
    this.translate = createTranslator(
      options.gameProtocol ?? bot.sdk.protocol,
      bot.sdk.protocol,
      options.backend,
    );
    const log = (text: string): void => {
      this.tail = keepTail(this.tail, text);
      options.log?.(text);
    };
    this.runner = new BotRunner(bot, { ...options, log });
  }

  ask(prompt: Prompt, limitMs: number): Answer {
    const message = this.translate(prompt);
    const startedAt = performance.now();
    const { exit } = process;
    process.exit = this.exitGame;
    try {
      if (this.options.warmUp && message.phase === "setup") warmUp(this.bot, message, this.options);
      const lines = this.runner.answer(message, startedAt);
      const milliseconds = performance.now() - startedAt;
      const { wasStopped, errorCount, firstError } = this.runner;
      const failure =
        this.exit ?? this.record.judge({ wasStopped, errorCount, firstError }, milliseconds, limitMs);
      return { lines, milliseconds, failure };
    } finally {
      process.exit = exit;
    }
  }

  close(): void {}

  stderrTail(): string {
    return this.tail;
  }

  warnings(): string[] {
    return this.record.warnings();
  }

  /** Ends this bot's game, and not the process that it shares. */
  private readonly exitGame = (status?: number | string | null): never => {
    this.exit = { kind: "crash", reason: `exited with status ${status ?? 0}` };
    throw new Error("process.exit() was called");
  };
}
