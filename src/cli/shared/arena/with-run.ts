import type { Contender } from "../../../arena/contender.js";
import { Meter, type RunFigures } from "../../../arena/meter.js";
import type { Pool } from "../../../arena/pool/job.js";
import { hashOf } from "../../../arena/results/fingerprint.js";
import type { Settings } from "../../../arena/results/format.js";
import { defaultResultsPath, pathForSameBots } from "../../../arena/results/paths.js";
import { ResultsFile, resultsOf } from "../../../arena/results/results-file.js";
import type { Run, Stage } from "../../../arena/run.js";
import { firstChange } from "../../../arena/same-bot.js";
import { packageVersion } from "../../../backend/package-version.js";
import { InputError } from "../../../core/errors.js";
import type { Game } from "../../../core/game.js";
import type { Outputs } from "../../../outputs/outputs.js";
import { randomSeed } from "../options.js";
import { outputsOf, type RunFlags } from "./flags.js";
import { notify, openLocalPool, parseQueueUrl, stopSignal } from "./machine.js";
import { ProgressBar } from "./progress-bar.js";

/** Which results file a command uses, and what must not differ from the runs that wrote it. */
export interface Identity {
  readonly path: string;
  readonly settings: Settings;
  /** Null if any will do. */
  readonly seed: number | null;
  /** Those that must be as they were, by their numbers. A ladder checks its own. */
  readonly bots?: readonly Contender[];
  /** The command's one, if it has claimed other paths. */
  readonly outputs?: Outputs;
}

/** The part of the JSON that `compare`, `ladder` and `tune` share. */
export interface RunReport {
  readonly game: string;
  readonly seed: number;
  /** False if Ctrl-C stopped the run. */
  readonly finished: boolean;
  readonly results: string;
  readonly run: RunFigures;
}

const HASH_CHARACTERS = 16;

export function commonSettings(command: string, game: Game, flags: RunFlags): Settings {
  const { size, map, backend, timeLimits } = flags;
  return {
    command,
    game: game.name,
    "--size": size ? `${size.width}x${size.height}` : null,
    "--map": map ? hashOf(map.text.replaceAll("\r", "")).slice(0, HASH_CHARACTERS) : null,
    "--backend": backend,
    "--no-time-limits": !timeLimits,
  };
}

/**
 * For a command whose bots are fixed. By default, changed bots or settings get a file of their own.
 * `seated` has the bots as the games' line-ups count them.
 */
export function identify(
  common: Settings,
  bots: readonly Contender[],
  flags: RunFlags,
  seated: readonly Contender[] = bots,
): Identity {
  const versions = bots.map(({ fingerprint }: Contender, index: number): [string, string] => [
    `bot ${index + 1}`,
    fingerprint.slice(0, HASH_CHARACTERS),
  ]);
  const settings = { ...common, "Halyard release": packageVersion(), ...Object.fromEntries(versions) };
  const seed = flags.seed ?? null;
  const words = [String(common.command), ...bots.slice(0, 2).map(({ name }: Contender): string => name)];
  const path =
    flags.results ?? pathForSameBots(defaultResultsPath(words, { ...settings, seed }), seated, notify);
  return { path, settings, seed, bots: seated };
}

/** Opens the results file and the pool, does the work, and closes both however it ends. */
export async function withRun<Result>(
  game: Game,
  flags: RunFlags,
  { path, settings, seed, bots = [], outputs = outputsOf(flags, bots) }: Identity,
  work: (run: Run) => Promise<Result>,
): Promise<Result & RunReport> {
  const { size, map, backend, timeLimits, fresh, force } = flags;
  await outputs.claim(path, resultsOf(String(settings.command)));
  const bar = new ProgressBar();
  const notifyAboveBar = (text: string): void => {
    bar.clear();
    notify(text);
  };
  const results = await ResultsFile.open({ path, settings, seed: flags.seed ?? randomSeed(), fresh, force });
  const pool = await openPool(flags, notifyAboveBar).catch((error: unknown): never => {
    results.close();
    throw error;
  });
  const run: Run = {
    conditions: { game: game.name, size, map, backend, timeLimits },
    pool,
    results,
    meter: new Meter(),
    signal: stopSignal(),
    onProgress: (stage: Stage, games: number): void => bar.show(stage, games),
    notify: notifyAboveBar,
  };
  try {
    if (seed !== null && seed !== results.seed) {
      throw new InputError(`${path}: holds games with --seed ${results.seed}; give --results another file`);
    }
    const change = firstChange(results, bots);
    if (change !== null) {
      throw new InputError(
        `${path}: holds games of another version of ${change}; give --results another file, or none`,
      );
    }
    const result = await work(run);
    const finished = !run.signal.aborted;
    if (!finished) process.exitCode = run.signal.reason;
    return {
      game: game.name,
      seed: results.seed,
      finished,
      ...result,
      results: path,
      run: run.meter.figures(),
    };
  } finally {
    bar.clear();
    results.close();
    await pool.close();
  }
}

async function openPool({ queue, workers }: RunFlags, tell: (text: string) => void): Promise<Pool> {
  if (queue === undefined) return openLocalPool(workers);
  const url = parseQueueUrl(queue);
  const { QueuePool } = await import("../../../arena/queue/queue-pool.js");
  return QueuePool.open(url, tell);
}

export function announceResumption({ results, notify }: Run): void {
  const games = results.countGames(0);
  if (games > 0) notify(`resuming from ${games} games in ${results.path}; --fresh starts again`);
}
