import type { Contender } from "../../arena/contender.js";
import type { PoolOptions, Progress } from "../../arena/options.js";
import { checkSeats } from "../../arena/options.js";
import type { Conditions, Pool } from "../../arena/pool/job.js";
import { openPool } from "../../arena/pool/open-pool.js";
import { hashOf } from "../../arena/results/fingerprint.js";
import type { Settings } from "../../arena/results/format.js";
import { pathForSameBots } from "../../arena/results/paths.js";
import { ResultsFile, type ResultsOptions, resultsOf } from "../../arena/results/results-file.js";
import type { Run } from "../../arena/run.js";
import { createRun } from "../../arena/with-run.js";
import { packageVersion } from "../../backend/package-root.js";
import type { Size } from "../../core/match.js";
import type { Backend } from "../../core/tools.js";
import type { BotSource } from "../../loader/bot-source.js";
import { type ForceOption, Outputs } from "../../outputs/outputs.js";
import { type Given, type StepOptions, type Subject, subjectOf } from "./subject.js";

export interface ArenaOptions extends StepOptions, PoolOptions, ForceOption {
  readonly size?: Size;
  readonly backend?: Backend;
  readonly timeLimits?: boolean;
  /** The limit on each turn in milliseconds, in place of the official one. */
  readonly turnTime?: number;
  /** Stops the step, with every finished game saved. */
  readonly signal?: AbortSignal;
  readonly onGames?: (progress: Progress) => void;
}

/** Part of version 1 of `loop.json`. */
const LOOP_SALT = "0.1.0";

/** One pool for all of a command's runs, so that its processes stay warm. */
export class Session {
  readonly subject: Subject;
  readonly signal: AbortSignal;
  private readonly conditions: Conditions;
  private readonly options: ArenaOptions;
  private readonly pool: Pool;

  static async during<Result>(
    options: ArenaOptions,
    work: (session: Session) => Promise<Result>,
    { maxTurns, given }: { readonly maxTurns?: number; readonly given?: Given } = {},
  ): Promise<Result> {
    const subject = await subjectOf(options, given);
    const pool = await openPool(options);
    try {
      return await work(new Session(subject, options, pool, maxTurns));
    } finally {
      await pool.close();
    }
  }

  private constructor(subject: Subject, options: ArenaOptions, pool: Pool, maxTurns?: number) {
    const { size, backend = "wasm", timeLimits = true, signal = new AbortController().signal } = options;
    this.subject = subject;
    this.signal = signal;
    this.conditions = {
      game: subject.game.name,
      size,
      backend,
      timeLimits,
      turnTimeMs: options.turnTime,
      maxTurns,
    };
    this.options = options;
    this.pool = pool;
  }

  /** A hash of all that decides a run's games, so that the same run finds its results file and no other does. */
  identify(bots: readonly Contender[], ...particulars: readonly unknown[]): string {
    const fingerprints = bots.map(({ fingerprint }: Contender): string => fingerprint);
    return hashOf(JSON.stringify([packageVersion(), this.conditions, fingerprints, particulars])).slice(
      0,
      16,
    );
  }

  /** As `loop.json` has it. It leaves out the release, because a model is as good under the next one. */
  identifyConditions(): string {
    return hashOf(JSON.stringify([LOOP_SALT, this.conditions, [], []])).slice(0, 16);
  }

  /** Null if the work failed once the session was stopped: Ctrl-C also ends the bundler's process. */
  async unlessStopped<Result>(work: Promise<Result>): Promise<Result | null> {
    try {
      return await work;
    } catch (error) {
      if (this.signal.aborted) return null;
      throw error;
    }
  }

  /** Refuses a seat count or size that the game cannot play. */
  checkTable(seats: number): void {
    checkSeats({ game: this.subject.game, conditions: this.conditions }, seats);
  }

  /** Where a bot has changed in what it loads, the games go to a new file beside the one asked for. */
  async run<Result>(
    bots: readonly Contender[],
    file: Omit<ResultsOptions, "settings">,
    work: (run: Run) => Promise<Result>,
  ): Promise<Result> {
    const { conditions, pool, options, signal } = this;
    const settings: Settings = { command: "learn", game: conditions.game };
    const notify = (text: string): void => options.notify?.(text);
    const { force } = options;
    const path = pathForSameBots(file.path, bots, notify, file.mixedBots);
    const sources = bots.map(({ source }: Contender): BotSource => source);
    await new Outputs({ force, bots: sources, inputs: [] }).claim(path, resultsOf("learn"));
    const results = await ResultsFile.open({ ...file, path, settings, force });
    try {
      return await work(
        createRun({ conditions, pool, results }, { signal, notify, onProgress: options.onGames }),
      );
    } finally {
      results.close();
    }
  }
}
