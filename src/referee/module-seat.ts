import type { Bot } from "../core/bot.js";
import type { Answer, Failure } from "../core/match.js";
import type { Prompt } from "../core/protocol.js";
import { BotRunner, type RunnerOptions } from "../runtime/bot-runner.js";
import { warmUp } from "../runtime/warm-up.js";
import { ExitTrap } from "./exit-trap.js";
import { keepTail, type Seat } from "./seat.js";

export interface ModuleSeatOptions extends RunnerOptions {
  /** Rehearse before the first turn, as a bot in its own process does. Needless after a process's first game. */
  readonly warmUp?: boolean;
}

/** The runtime would rescue such a bot on every turn, but each of those turns costs the whole limit. */
export const INTERRUPTIONS_UNTIL_STUCK = 3;

/** A bot that runs on the referee's thread and is handed its messages as data. */
export class ModuleSeat implements Seat {
  readonly isInProcess: boolean = true;
  private readonly bot: Bot;
  private readonly options: ModuleSeatOptions;
  private readonly runner: BotRunner;
  private tail: string = "";
  private readonly exitTrap: ExitTrap = new ExitTrap();

  constructor(bot: Bot, options: ModuleSeatOptions = {}) {
    this.bot = bot;
    this.options = options;
    const log = (text: string): void => {
      this.tail = keepTail(this.tail, text);
      options.log?.(text);
    };
    this.runner = new BotRunner(bot, { ...options, log });
  }

  ask(prompt: Prompt, limitMs: number): Answer {
    const message = prompt.message();
    const startedAt = performance.now();
    const releaseExit = this.exitTrap.set();
    try {
      if (this.options.warmUp && message.phase === "setup") warmUp(this.bot, message, this.options);
      const lines = this.runner.answer(message, startedAt);
      const milliseconds = performance.now() - startedAt;
      return { lines, milliseconds, failure: this.failureAfter(milliseconds, limitMs) };
    } finally {
      releaseExit();
    }
  }

  close(): void {}

  stderrTail(): string {
    return this.tail;
  }

  warnings(): string[] {
    const { errorCount, firstError, interruptionCount } = this.runner;
    const warnings: string[] = [];
    if (errorCount > 0 && this.exitTrap.reason === null) {
      warnings.push(`threw on ${errorCount} turn(s), first on ${firstError}`);
    }
    if (interruptionCount > 0) warnings.push(`was stopped at the deadline on ${interruptionCount} turn(s)`);
    return warnings;
  }

  private failureAfter(milliseconds: number, limitMs: number): Failure | null {
    if (this.exitTrap.reason !== null) return { kind: "crash", reason: this.exitTrap.reason };
    if (milliseconds > limitMs) return { kind: "timeout", reason: `no reply within ${limitMs} ms` };
    if (this.runner.interruptionStreak < INTERRUPTIONS_UNTIL_STUCK) return null;
    const reason = `hangs: it was stopped at the deadline on ${INTERRUPTIONS_UNTIL_STUCK} turns in a row`;
    return { kind: "timeout", reason };
  }
}
