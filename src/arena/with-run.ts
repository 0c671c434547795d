import { packageVersion } from "../backend/package-root.js";
import { InputError } from "../core/errors.js";
import type { BotSource } from "../loader/bot-source.js";
import { ownCodeOf } from "../loader/unpack.js";
import { Outputs } from "../outputs/outputs.js";
import type { Contender } from "./contender.js";
import { refereeAsBot } from "./identity/referee-files.js";
import { Meter, type RunFigures } from "./meter.js";
import type { RunOptions } from "./options.js";
import { randomSeed } from "./options.js";
import type { Conditions, Referee } from "./pool/job.js";
import { openPool } from "./pool/open-pool.js";
import { hashOf } from "./results/fingerprint.js";
import { OPPONENTS_SETTING, type Settings } from "./results/format.js";
import { defaultResultsPath, pathForSameBots } from "./results/paths.js";
import { ResultsFile, resultsOf } from "./results/results-file.js";
import { inWholeRounds } from "./rounds.js";
import type { Run, Stage } from "./run.js";
import { firstChange } from "./same-bot.js";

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

/** The part of the JSON that every run of the arena has. */
export interface RunReport {
  readonly game: string;
  readonly seed: number;
  /** False if Ctrl-C or the signal stopped the run. */
  readonly finished: boolean;
  readonly results: string;
  readonly run: RunFigures;
}

const HASH_CHARACTERS = 16;

export function outputsOf(
  { force, map, from }: RunOptions,
  bots: readonly Contender[],
  { referee }: Conditions,
  otherInputs: readonly string[] = [],
): Outputs {
  const programs = referee ? [...bots, refereeAsBot(referee)] : bots;
  return new Outputs({
    force,
    bots: programs.map(({ source }: Contender): BotSource => source),
    inputs: [map, from, referee?.path, ...otherInputs],
  });
}

/** Says so if the count has to grow. */
export function wholeRounds(games: number, seats: number, { notify }: RunOptions): number {
  const rounded = inWholeRounds(games, seats);
  if (rounded !== games) notify?.(`playing ${rounded} games, so that each seed is played from every seat`);
  return rounded;
}

export function commonSettings(command: string, conditions: Conditions): Settings {
  const { game, gameModule, size, map, backend, timeLimits, turnTimeMs, maxTurns, from, referee } =
    conditions;
  return {
    command,
    game,
    "--size": size ? `${size.width}x${size.height}` : null,
    "--map": map ? hashOf(map.text.replaceAll("\r", "")).slice(0, HASH_CHARACTERS) : null,
    "--backend": backend,
    "--no-time-limits": !timeLimits,
    // Absent unless given, as in the files of releases without them.
    ...(gameModule && {
      "version of the game": hashOf(ownCodeOf(gameModule.code)).slice(0, HASH_CHARACTERS),
    }),
    ...(turnTimeMs && { "--turn-time": turnTimeMs }),
    ...(maxTurns && { "--max-turns": maxTurns }),
    ...(from && { "--from": hashOf(from.base64).slice(0, HASH_CHARACTERS), "--turn": from.turn }),
    ...(referee && { referee: refereeSetting(referee) }),
  };
}

/** Leaves out what changes no game, so that a run can be resumed with a longer timeout. Its files are inputs. */
function refereeSetting({ command, folder, maxSeed }: Referee): string {
  return hashOf(JSON.stringify([command, folder, maxSeed])).slice(0, HASH_CHARACTERS);
}

/** Tells a run against opponents from one with the same bots as its field. */
export function poolSettings(opponents: number): Settings {
  return opponents === 0 ? {} : { [OPPONENTS_SETTING]: opponents };
}

/**
 * For a command whose bots are fixed. By default, changed bots or settings get a file of their own.
 * `seated` has the bots as the games' line-ups count them.
 */
export function identify(
  { referee }: Conditions,
  common: Settings,
  bots: readonly Contender[],
  { seed: givenSeed, results, notify = (): void => {} }: RunOptions,
  seated: readonly Contender[] = bots,
): Identity {
  const versions = bots.map(({ fingerprint }: Contender, index: number): [string, string] => [
    `bot ${index + 1}`,
    fingerprint.slice(0, HASH_CHARACTERS),
  ]);
  const settings = { ...common, "Halyard release": packageVersion(), ...Object.fromEntries(versions) };
  const seed = givenSeed ?? null;
  const words = [String(common.command), ...bots.slice(0, 2).map(({ name }: Contender): string => name)];
  const path =
    results ??
    pathForSameBots(defaultResultsPath(words, { ...settings, seed }), seated, notify, undefined, referee);
  return { path, settings, seed, bots: seated };
}

/** Opens the results file and the pool, does the work, and closes both however it ends. */
export async function withRun<Result>(
  conditions: Conditions,
  options: RunOptions & { readonly fresh?: boolean },
  { path, settings, seed, bots = [], outputs = outputsOf(options, bots, conditions) }: Identity,
  work: (run: Run) => Promise<Result>,
): Promise<Result & RunReport> {
  const { fresh, force } = options;
  await outputs.claim(path, resultsOf(String(settings.command)));
  const results = await ResultsFile.open({
    path,
    settings,
    seed: options.seed ?? randomSeed(),
    fresh,
    force,
  });
  const pool = await openPool(options).catch((error: unknown): never => {
    results.close();
    throw error;
  });
  const run = createRun({ conditions, pool, results }, options);
  try {
    if (seed !== null && seed !== results.seed) {
      throw new InputError(`${path}: holds games with --seed ${results.seed}; give --results another file`);
    }
    const change = firstChange(results, bots, conditions.referee);
    if (change !== null) {
      throw new InputError(
        `${path}: holds games of another version of ${change}; give --results another file, or none`,
      );
    }
    const result = await work(run);
    return {
      game: conditions.game,
      seed: results.seed,
      finished: !run.signal.aborted,
      ...result,
      results: path,
      run: run.meter.figures(),
    };
  } finally {
    results.close();
    await pool.close();
  }
}

export function createRun(
  parts: Pick<Run, "conditions" | "pool" | "results">,
  {
    signal = new AbortController().signal,
    onProgress,
    notify,
  }: Pick<RunOptions, "signal" | "onProgress" | "notify">,
): Run {
  return {
    ...parts,
    meter: new Meter(),
    signal,
    onProgress: (stage: Stage, done: number): void =>
      onProgress?.({
        done,
        total: stage.games,
        // A ladder has to fit its ratings for this.
        get status(): string {
          return stage.status();
        },
      }),
    notify: (text: string): void => notify?.(text),
  };
}

export function announceResumption({ results, notify }: Run): void {
  const games = results.countGames(0);
  if (games > 0) notify(`resuming from ${games} games in ${results.path}; --fresh starts again`);
}
