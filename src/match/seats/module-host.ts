// A module's own process. `ModuleProcessSeat` is the other end.

import { format } from "node:util";
import { type Annotation, drawInto } from "../../core/annotations.js";
import type { Bot } from "../../core/bot.js";
import { InputError, isErrorOf, messageOf, type Reply, toReply } from "../../core/errors.js";
import type { ParameterTable } from "../../core/parameters.js";
import type { Message } from "../../core/protocol.js";
import type { Choice } from "../../core/tools.js";
import { noSpan } from "../../core/tools.js";
import type { BundledSource, ModuleSource } from "../../loader/bot-source.js";
import { type Footprint, FootprintTracer, traceEnvironment } from "../../loader/footprint.js";
import { isTameBot, loadBot } from "../../loader/load-bot.js";
import { connectToParent } from "../../processes/parent.js";
import { BotRunner, type RunnerOptions } from "../../runtime/bot-runner.js";
import { divertOutput } from "../../runtime/output-guard.js";
import { declaredParameters } from "../../runtime/parameter-values.js";
import { createPrompter } from "../../runtime/read-messages.js";
import { warmUp } from "../../runtime/warm-up.js";
import type { TurnReport } from "./module-record.js";
import { holdsTooManyBuffers } from "./module-record.js";

export interface HostSettings
  extends Pick<RunnerOptions, "backend" | "timeLimits" | "patience" | "seed" | "turnTimeMs"> {
  readonly game: string;
  readonly source: BundledSource | ModuleSource;
  readonly warmUp: boolean;
  readonly draws: boolean;
  readonly reportsChoices: boolean;
  readonly memoryLimitMiB?: number;
}

export type HostRequest =
  { readonly load: HostSettings } | { readonly input: string } | { readonly finish: true };

/** The bot's name and declared parameters, with its source's values; or why it did not load. */
export type Loaded =
  { readonly name: string; readonly parameters: ParameterTable } | { readonly failure: string };

export interface HostedTurn extends TurnReport {
  readonly lines: readonly string[];
  readonly timerMs: number;
  readonly drawings: readonly Annotation[];
  readonly choices: readonly (readonly [actions: string, choices: readonly Choice[]])[];
  /** What the host's `Instrument` measured. */
  readonly measured?: unknown;
}

export type HostReport =
  | { readonly log: string }
  | { readonly footprint: Footprint }
  | { readonly isOutOfMemory: true }
  | { readonly reply: Reply<unknown> };

/** Measures a bot from inside its process. */
export interface Instrument {
  attach(bot: Bot): Bot;
  readonly span: RunnerOptions["span"];
  measure(turn: () => void): unknown;
  /** What it can tell only after the last turn. */
  finish?(): unknown;
}

export function hostModule(instrument?: Instrument): void {
  new ModuleHost(instrument);
}

class ModuleHost {
  private readonly instrument?: Instrument;
  private readonly report: (report: HostReport) => void = connectToParent(this.respond.bind(this));
  private play: ((input: string) => HostedTurn) | null = null;
  private tracer: FootprintTracer | null = null;
  private reportedSize: number = -1;

  constructor(instrument?: Instrument) {
    this.instrument = instrument;
    divertOutput(this.log);
    process.on("uncaughtException", (error: unknown): void => this.log(`${format(error)}\n`));
    process.on("exit", (): void => this.reportFootprint());
  }

  private readonly log = (text: string): void => this.report({ log: text });

  private async respond(request: HostRequest): Promise<void> {
    const finish = (reply: Reply<Loaded | HostedTurn>): void => {
      this.reportFootprint();
      this.report({ reply });
    };
    if ("load" in request) return finish(await toReply((): Promise<Loaded> => this.load(request.load)));
    if ("finish" in request) return this.report({ reply: { value: this.instrument?.finish?.() } });
    // The reply goes out before any promise of the bot's can run.
    try {
      finish({ value: (this.play as (input: string) => HostedTurn)(request.input) });
    } catch (error) {
      finish(await toReply((): Promise<never> => Promise.reject(error)));
    }
  }

  private async load(settings: HostSettings): Promise<Loaded> {
    const { game, source } = settings;
    const tracer = new FootprintTracer(isTameBot(source));
    this.tracer = tracer;
    traceEnvironment();
    const onImport = tracer.wrap;
    try {
      const bot = await loadBot(game, source, {
        onImport,
        onStart: (): void => FootprintTracer.activate(tracer),
      });
      const parameters = declaredParameters(bot, source.parameters);
      this.play = this.seat(this.instrument?.attach(bot) ?? bot, settings);
      return { name: bot.name, parameters };
    } catch (error) {
      if (isErrorOf(InputError, error)) throw error;
      this.log(`${format(error)}\n`);
      return { failure: `failed on import: ${messageOf(error)}` };
    }
  }

  private seat(bot: Bot, settings: HostSettings): (input: string) => HostedTurn {
    const { backend, timeLimits, patience, seed, turnTimeMs, source, memoryLimitMiB } = settings;
    const drawings: Annotation[] = [];
    const choices: [string, readonly Choice[]][] = [];
    const span = this.instrument?.span ?? noSpan;
    const options: RunnerOptions = {
      backend,
      timeLimits,
      patience,
      seed,
      turnTimeMs,
      span,
      parameters: source.parameters,
      log: this.log,
      draw: settings.draws ? drawInto((drawing: Annotation): unknown => drawings.push(drawing)) : undefined,
      onChoices: settings.reportsChoices ? (...made): unknown => choices.push(made) : undefined,
    };
    const runner = new BotRunner(bot, options);
    const promptFor = createPrompter(bot.sdk.protocol, options.backend);
    return (input: string): HostedTurn => {
      let lines: string[] = [];
      const turn = (): void => {
        const receivedAt = performance.now();
        const message = span("parse", (): Message => promptFor(input).message());
        if (settings.warmUp && message.phase === "setup") warmUp(bot, message, options);
        lines = runner.answer(message, receivedAt);
      };
      const measured = this.instrument ? this.instrument.measure(turn) : turn();
      if (memoryLimitMiB && holdsTooManyBuffers(memoryLimitMiB)) this.report({ isOutOfMemory: true });
      const { wasStopped, errorCount, firstError, timerMs } = runner;
      return {
        lines,
        wasStopped,
        errorCount,
        firstError,
        timerMs,
        drawings: drawings.splice(0),
        choices: choices.splice(0),
        measured,
      };
    };
  }

  private reportFootprint(): void {
    if (this.tracer === null || this.tracer.size === this.reportedSize) return;
    this.reportedSize = this.tracer.size;
    this.report({ footprint: this.tracer.footprint() });
  }
}
