import { format } from "node:util";
import { refusingMismatches } from "../backend/mismatch-watch.js";
import { type Draw, noDrawing } from "../core/annotations.js";
import type { Bot, Player } from "../core/bot.js";
import { BackendMismatch, isErrorOf } from "../core/errors.js";
import type { ParameterValues } from "../core/parameters.js";
import type { Message } from "../core/protocol.js";
import { mixSeed, Random } from "../core/random.js";
import type { ChoiceSink } from "../core/tools.js";
import { type Backend, noSpan, type Span, type Tools } from "../core/tools.js";
import { Countdown, thinkingMs } from "./countdown.js";
import { runWithin } from "./interrupt.js";
import { divertOutput, type LogSink } from "./output-guard.js";
import { resolveParameters } from "./parameter-values.js";

export interface RunnerOptions {
  /** `wasm` by default. */
  readonly backend?: Backend;
  readonly parameters?: ParameterValues;
  /** Mixed into the seed that the game's first message gives. */
  readonly seed?: number;
  /** On by default. Turn it off under a debugger. */
  readonly timeLimits?: boolean;
  /** The limit on each turn after the set-up, in place of the official one. */
  readonly turnTimeMs?: number;
  /** The share of the official limit at which `turn.deadline` runs out. */
  readonly deadlineShare?: number;
  /** Interrupts the strategy this many times later than usual, for a machine that keeps it waiting. */
  readonly patience?: number;
  /**
   * Told of a strategy that ran past its deadline, in place of interrupting it. Being ready to interrupt
   * starts a thread every turn, which can cost more than the turn; the caller must catch a hang itself.
   */
  readonly onOverrun?: () => void;
  /** Receives `turn.log`, the console and errors. Dropped by default. */
  readonly log?: LogSink;
  readonly onForecast?: Tools["onForecast"];
  readonly draw?: Draw;
  readonly span?: Span;
  readonly onChoices?: ChoiceSink;
}

/** Plays one game for one bot, and keeps it in that game whatever its strategy does. */
export class BotRunner<M extends Message = Message> {
  /** How often the strategy threw, and what it threw first. */
  errorCount: number = 0;
  firstError: string | null = null;
  /** Whether the strategy had to be stopped on the latest turn. */
  wasStopped: boolean = false;
  /** The time limit of the latest turn. */
  limitMs: number = 0;
  /** How long the latest turn waited for the thread that would stop it. On a busy machine that takes milliseconds. */
  timerMs: number = 0;

  private readonly bot: Bot<M>;
  private readonly options: RunnerOptions;
  private readonly parameters: ParameterValues;
  private readonly log: LogSink;
  private readonly span: Span;
  private player: Player<M, unknown> | null = null;
  private memory: unknown;
  private turnNumber: number = 0;
  private dueAt: number = 0;
  private stopAt: number = Number.POSITIVE_INFINITY;
  /** Null with time limits on. */
  private readonly countdown: Countdown | null;

  constructor(bot: Bot<M>, options: RunnerOptions = {}) {
    this.bot = bot;
    this.options = options;
    this.parameters = resolveParameters(bot, options.parameters);
    this.log = options.log ?? ((): void => {});
    this.span = options.span ?? noSpan;
    this.countdown = options.timeLimits === false ? new Countdown() : null;
  }

  /** The lines of the reply. The clock runs from `receivedAt`, on the scale of `performance.now()`. */
  answer(message: M, receivedAt: number = performance.now()): string[] {
    if (message.phase === "end") return [];
    const isSetup = message.phase === "setup";
    if (isSetup) this.player = this.bot.sdk.createPlayer(this.bot.name, this.createTools(message));
    const { player, bot } = this;
    if (player === null) throw new Error("a turn arrived before the set-up message");
    this.turnNumber = isSetup ? 0 : this.turnNumber + 1;

    const turn = this.span("read", (): unknown => player.read(message));
    this.setDeadline(receivedAt, (isSetup ? undefined : this.options.turnTimeMs) ?? player.timeLimitMs);
    this.think((): void => {
      if (isSetup) this.memory = this.refuseAsync("setup", bot.setup?.(turn));
      else this.span("strategy", (): void => this.refuseAsync("play", bot.play(turn, this.memory)));
    });
    return this.span("write", (): string[] => player.reply());
  }

  private setDeadline(receivedAt: number, limitMs: number): void {
    const { deadlineShare, patience = 1 } = this.options;
    this.limitMs = limitMs;
    this.dueAt = receivedAt + (deadlineShare ? limitMs * deadlineShare : thinkingMs(limitMs));
    if (this.countdown === null) this.stopAt = receivedAt + thinkingMs(limitMs) * patience;
    else this.countdown.restart(this.dueAt - performance.now());
  }

  private think(strategy: () => void): void {
    const { onOverrun } = this.options;
    const restoreOutput = divertOutput(this.log);
    const limitMs = onOverrun ? Number.POSITIVE_INFINITY : this.stopAt - performance.now();
    const startedAt = performance.now();
    let thoughtMs = Math.max(0, limitMs);
    const timed = (): void => {
      const thinksFrom = performance.now();
      strategy();
      thoughtMs = performance.now() - thinksFrom;
    };
    this.wasStopped = false;
    this.timerMs = 0;
    try {
      this.wasStopped = !refusingMismatches((): boolean => runWithin(limitMs, timed));
      this.timerMs = Math.max(0, performance.now() - startedAt - thoughtMs);
      if (!this.wasStopped) return;
      this.log(`turn ${this.turnNumber}: stopped at the deadline; the orders so far were sent\n`);
    } catch (error) {
      if (isErrorOf(BackendMismatch, error)) {
        throw new BackendMismatch(`${this.bot.name}, turn ${this.turnNumber}: ${error.message}`);
      }
      this.noteError(error);
    } finally {
      restoreOutput();
      if (performance.now() > this.stopAt) onOverrun?.();
    }
  }

  private refuseAsync<Result>(method: string, result: Result): Result {
    if (!(result instanceof Promise)) return result;
    result.catch((error: unknown): void => this.noteError(error));
    throw new Error(`${method}() must not be async: the reply is sent before anything after an await runs`);
  }

  private noteError(error: unknown): void {
    const report = `turn ${this.turnNumber}: ${format(error)}`;
    this.errorCount++;
    this.firstError ??= report;
    this.log(`${report}\n`);
  }

  private createTools(setup: M): Tools<string> {
    const { backend = "wasm", seed = 0, draw = noDrawing } = this.options;
    return {
      backend,
      parameters: this.parameters,
      random: new Random(mixSeed(this.bot.sdk.seedFrom(setup), seed)),
      deadline: this.countdown ?? { remainingMs: (): number => this.dueAt - performance.now() },
      log: (...values: readonly unknown[]): void =>
        this.log(`turn ${this.turnNumber}: ${format(...values)}\n`),
      onForecast: this.options.onForecast,
      draw,
      span: this.span,
      onChoices: this.options.onChoices,
    };
  }
}
