import { drawAgain } from "../../core/annotations.js";
import { fromReply, type Reply } from "../../core/errors.js";
import type { Answer } from "../../core/match.js";
import type { Prompt } from "../../core/protocol.js";
import type { BundledSource, ModuleSource } from "../../loader/bot-source.js";
import type { Footprint } from "../../loader/footprint.js";
import type { ProcessFamily } from "../../processes/family.js";
import { NodeChild } from "../../processes/node-child.js";
import { FairClock } from "../../processes/turn-clock.js";
import { thinkingMs } from "../../runtime/countdown.js";
import { ChildSeat, type ChildSeatOptions } from "./child-seat.js";
import type { HostedTurn, HostReport, HostRequest, Loaded } from "./module-host.js";
import { ModuleRecord } from "./module-record.js";
import type { ModuleSeatOptions } from "./module-seat.js";
import { timeoutAfter } from "./seat.js";

export interface ModuleProcessOptions extends ModuleSeatOptions, ChildSeatOptions {
  /** For the heap, and as much again for buffers. */
  readonly memoryLimitMiB?: number;
  /** A script that calls `hostModule` with an instrument, and who is told what that measures. */
  readonly instrument?: { readonly script: string; onMeasured(measured: unknown): void };
}

/** On a fair clock: the machine held a module up until the runtime stopped it, so the game proves nothing. */
export class Disturbance extends Error {}

/** Far more than importing a bot takes, and short enough to wait for when one hangs. */
const IMPORT_LIMIT_MS = 10_000;
/** A module that is stopped must have had this share of its time. */
const FAIR_SHARE = 0.9;
const HEAP_IS_FULL: RegExp = /JavaScript heap out of memory|Fatal JavaScript (invalid size|out of memory)/;

/** A module in a fresh process of its own, where whatever it does can cost only its own game. */
export class ModuleProcessSeat extends ChildSeat {
  readonly thinksAlone: boolean = true;
  footprint: Footprint | null = null;
  protected readonly family: ProcessFamily;
  protected readonly options: ModuleProcessOptions;
  private readonly child: NodeChild<HostRequest, HostReport>;
  private readonly record: ModuleRecord;
  private reply: Reply<unknown> | null = null;

  constructor(options: ModuleProcessOptions) {
    super();
    this.options = options;
    this.record = new ModuleRecord(options.patience);
    let isHeapFull = false;
    this.child = new NodeChild({
      script: options.instrument?.script ?? "match/seats/module-process.js",
      memoryLimitMiB: options.memoryLimitMiB,
      onReport: (report: HostReport): void => this.receive(report),
      onOutput: (text: string): void => {
        isHeapFull ||= HEAP_IS_FULL.test(text);
        // What follows is Node's own stack.
        if (!isHeapFull) this.log(text);
      },
    });
    this.family = this.child.family;
    this.family.exited.then((reason: string): void =>
      isHeapFull ? this.runOutOfMemory() : this.fail({ kind: "crash", reason }),
    );
  }

  /** Rejects for bad input. A module that fails while it is imported is ejected when it is first asked. */
  async load(game: string, source: BundledSource | ModuleSource): Promise<Loaded> {
    const { backend, timeLimits, patience, warmUp = false, draw, onChoices, memoryLimitMiB } = this.options;
    const { seed, turnTimeMs } = this.options;
    const wishes = {
      seed,
      turnTimeMs,
      warmUp,
      draws: draw?.enabled === true,
      reportsChoices: onChoices !== undefined,
    };
    this.child.send({ load: { game, source, backend, timeLimits, patience, memoryLimitMiB, ...wishes } });
    const limitMs = timeLimits === false ? Number.POSITIVE_INFINITY : IMPORT_LIMIT_MS;
    const reply = await this.waitFor(() => this.takeReply<Loaded>(), new FairClock(this.family), limitMs);
    const cause =
      this.failure?.reason ?? `failed on import: the module was still loading after ${limitMs} ms`;
    const loaded = reply === null ? { failure: cause } : fromReply(reply);
    if ("failure" in loaded) this.fail({ kind: "crash", reason: loaded.failure });
    return loaded;
  }

  async ask(prompt: Prompt, limitMs: number): Promise<Answer> {
    const { patience = 1, fairClock, draw, onChoices, instrument } = this.options;
    if (this.failure === null) this.child.send({ input: prompt.text() });
    const clock = this.startClock();
    const reply = await this.waitFor(() => this.takeReply<HostedTurn>(), clock, limitMs * patience);
    const milliseconds = clock.elapsedMs(reply !== null && "value" in reply ? reply.value.timerMs : 0);
    if (reply === null) {
      this.fail(timeoutAfter(limitMs));
      return { lines: [], milliseconds, failure: this.failure };
    }
    // The runtime catches what a strategy throws, so any other error means that the bot broke the kit under it.
    if ("errorName" in reply && reply.errorName === "Error") {
      return {
        lines: [],
        milliseconds,
        failure: { kind: "crash", reason: `broke its runtime: ${reply.message}` },
      };
    }
    const turn = fromReply(reply);
    if (fairClock && turn.wasStopped && milliseconds < thinkingMs(limitMs) * FAIR_SHARE)
      throw new Disturbance();
    if (draw) for (const drawing of turn.drawings) drawAgain(draw, drawing);
    for (const [actions, choices] of turn.choices) onChoices?.(actions, choices);
    instrument?.onMeasured(turn.measured);
    return { lines: turn.lines, milliseconds, failure: this.record.judge(turn, milliseconds, limitMs) };
  }

  /** What the instrument's `finish` returns; undefined if the process fails or is too late. */
  async finishMeasuring(limitMs: number): Promise<unknown> {
    if (this.failure === null) this.child.send({ finish: true });
    const reply = await this.waitFor(() => this.takeReply<unknown>(), this.startClock(), limitMs);
    return reply === null ? undefined : fromReply(reply);
  }

  close(): void {
    this.family.end();
  }

  warnings(): string[] {
    return this.record.warnings();
  }

  private takeReply<Value>(): Reply<Value> | null {
    const { reply } = this;
    this.reply = null;
    return reply as Reply<Value> | null;
  }

  private receive(report: HostReport): void {
    if ("log" in report) this.log(report.log);
    else if ("footprint" in report) this.footprint = report.footprint;
    else if ("isOutOfMemory" in report) this.runOutOfMemory();
    else if (this.failure === null) {
      this.reply = report.reply;
      this.onChange();
    }
  }

  private runOutOfMemory(): void {
    const { memoryLimitMiB } = this.options;
    this.fail({
      kind: "crash",
      reason: `ran out of memory${memoryLimitMiB ? ` (${memoryLimitMiB} MiB)` : ""}`,
    });
  }

  private log(text: string): void {
    this.addToTail(text);
    this.options.log?.(text);
  }
}
