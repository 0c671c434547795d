import { type AsyncHook, createHook, executionAsyncResource } from "node:async_hooks";
import type { Bot } from "../../core/bot.js";
import { InputError, isErrorOf } from "../../core/errors.js";
import type { Answer } from "../../core/match.js";
import type { Prompt } from "../../core/protocol.js";
import type { BundledSource, ModuleSource } from "../../loader/bot-source.js";
import { FootprintTracer, traceEnvironment } from "../../loader/footprint.js";
import { loadBot } from "../../loader/load-bot.js";
import type { SeatOptions } from "../../match/seats/create-seat.js";
import { holdsTooManyBuffers } from "../../match/seats/module-record.js";
import { ModuleSeat } from "../../match/seats/module-seat.js";
import type { Seat } from "../../match/seats/seat.js";
import { divertOutput } from "../../runtime/output-guard.js";
import { declaredParameters } from "../../runtime/parameter-values.js";
import { type Inspection, MEMORY_LIMIT_MIB } from "./job.js";
import type { Table, TracedSeat } from "./play-job.js";
import { RealmSnapshot } from "./realm-snapshot.js";

/** A change that a module undoes on a later turn is gone by the game's end, so its first turns are each checked. */
const CHECKED_TURNS = 16;

/**
 * Seats modules on this thread, where the kit is warm and a message needs no text. That is the same as
 * playing alone only while they change nothing that they share, leave nothing running, and need no stopping.
 * At the first sign of anything else it calls `giveUp`, which ends this process and with it the evidence.
 */
export class SharedTable implements Table {
  private readonly giveUp: (habit: string | null) => never;
  private readonly startedLater: AsyncHook;
  /** By a module's code. Long strings of one length are compared in full, so look once a game. */
  private readonly earlyChecks: Map<string, { left: number }> = new Map();
  private snapshot: RealmSnapshot | null = null;
  private hasSeatedModule: boolean = false;
  private isImporting: boolean = false;
  private isSettling: boolean = false;
  private globalCount: number = 0;
  private surroundings: string = "";

  /** `habit` is what a module did, if it is likely to do so in every game. */
  constructor(giveUp: (habit: string | null) => never) {
    this.giveUp = giveUp;
    const init = (_id: number, type: string): void => {
      // While an import settles, the kit's own callbacks run too, such as that for the exit of the last game's bot.
      if (this.isSettling && !(executionAsyncResource() instanceof Promise)) return;
      // A module is imported inside an async function.
      if (!(this.isImporting && type === "PROMISE")) giveUp("starts a timer or a promise");
    };
    this.startedLater = createHook({ init });
    divertOutput((): void => {});
  }

  async open(game: string, source: BundledSource | ModuleSource, options: SeatOptions): Promise<TracedSeat> {
    const tracer = source.kind === "module" ? new FootprintTracer(true) : null;
    const bot = await this.load(game, source, tracer);
    const seat = new ModuleSeat(tracer ? this.watchingTurns(bot) : bot, {
      ...options,
      backend: source.backend ?? options.backend,
      parameters: source.parameters,
      onOverrun: (): never => this.giveUp(null),
    });
    const checks = source.kind === "module" ? this.earlyChecksOf(source.code) : { left: 0 };
    const watched: Seat = {
      thinksAlone: true,
      ask: (prompt: Prompt, limitMs: number): Answer => {
        const answer = this.ask(seat, tracer, prompt, limitMs);
        if (checks.left-- > 0) this.check();
        return answer;
      },
      close: (): void => tracer?.closeFiles(),
      stderrTail: (): string => seat.stderrTail(),
      warnings: (): string[] => seat.warnings(),
    };
    return { name: bot.name, seat: watched, footprint: () => tracer?.footprint() ?? null };
  }

  async inspect(game: string, source: BundledSource | ModuleSource): Promise<Inspection> {
    const tracer = source.kind === "module" ? new FootprintTracer(true) : null;
    const bot = await this.load(game, source, tracer);
    tracer?.closeFiles();
    return { parameters: declaredParameters(bot, source.parameters) };
  }

  /** Call it after each task, before anything is made of its result. */
  checkUntouched(): void {
    if (!this.hasSeatedModule) return;
    this.hasSeatedModule = false;
    this.check();
  }

  private earlyChecksOf(code: string): { left: number } {
    const checks = this.earlyChecks.get(code) ?? { left: CHECKED_TURNS };
    this.earlyChecks.set(code, checks);
    return checks;
  }

  private check(): void {
    const changed = surroundings() === this.surroundings ? this.snapshot?.findChange() : "its process";
    if (changed) this.giveUp(`changes ${changed}`);
  }

  private async load(
    game: string,
    source: BundledSource | ModuleSource,
    tracer: FootprintTracer | null,
  ): Promise<Bot> {
    if (tracer === null) return loadBot(game, source);
    const snapshot = this.snapshot ?? this.takeSnapshot();
    this.hasSeatedModule = true;
    const onStart = (): void => {
      this.isImporting = true;
      this.enter(tracer);
    };
    const onImport = (specifier: string, exports: unknown): unknown => {
      snapshot.watch(specifier, exports, specifier.startsWith("halyard") ? undefined : 1);
      return tracer.wrap(specifier, exports);
    };
    try {
      const bot = await loadBot(game, source, { onStart, onImport });
      // Whatever promises the import left behind run now, and any that outlasts them is a new resource.
      this.isSettling = true;
      await this.settle();
      return bot;
    } catch (error) {
      if (isErrorOf(InputError, error)) throw error;
      return this.giveUp(null);
    } finally {
      this.isImporting = this.isSettling = false;
      this.leave();
    }
  }

  /** Resolves once every promise that can run has. */
  private settle(): Promise<void> {
    this.startedLater.disable();
    const settled = new Promise<void>(setImmediate);
    this.startedLater.enable();
    return settled;
  }

  private ask(seat: ModuleSeat, tracer: FootprintTracer | null, prompt: Prompt, limitMs: number): Answer {
    if (tracer) this.enter(tracer);
    let answer: Answer;
    try {
      answer = seat.ask(prompt, limitMs);
    } finally {
      if (tracer) this.leave();
    }
    if (answer.failure !== null || (tracer && holdsTooManyBuffers(MEMORY_LIMIT_MIB))) this.giveUp(null);
    return answer;
  }

  private enter(tracer: FootprintTracer): void {
    FootprintTracer.activate(tracer);
    this.startedLater.enable();
  }

  private leave(): void {
    this.startedLater.disable();
    FootprintTracer.activate(null);
    // The full check comes after the game, and would miss a global that is gone again by then.
    if (Object.keys(globalThis).length !== this.globalCount) this.giveUp("changes globalThis");
  }

  private takeSnapshot(): RealmSnapshot {
    traceEnvironment();
    this.snapshot = new RealmSnapshot();
    this.globalCount = Object.keys(globalThis).length;
    this.surroundings = surroundings();
    return this.snapshot;
  }

  /** The kit does not export every class, but a bot can reach their prototypes from its first turn. */
  private watchingTurns(bot: Bot): Bot {
    let isFirst = true;
    const play = (turn: unknown, memory: unknown): unknown => {
      if (isFirst) this.watchPrototypes(turn, 3);
      isFirst = false;
      return bot.play(turn, memory);
    };
    const setup = (turn: unknown): unknown => {
      this.watchPrototypes(turn, 3);
      return bot.setup?.(turn);
    };
    return { ...bot, setup, play };
  }

  private watchPrototypes(value: unknown, depth: number): void {
    if (typeof value !== "object" || value === null || ArrayBuffer.isView(value)) return;
    this.snapshot?.watch("a class of the kit", Object.getPrototypeOf(value), 1);
    if (depth === 0) return;
    for (const member of Array.isArray(value) ? value.slice(0, 1) : Object.values(value)) {
      this.watchPrototypes(member, depth - 1);
    }
  }
}

/** What a bot can change about its process that is no property of an object. */
function surroundings(): string {
  const listeners = process.eventNames().map((name) => `${String(name)} ${process.listenerCount(name)}`);
  return [process.cwd(), process.title, performance.getEntries().length, ...listeners].join("\n");
}
