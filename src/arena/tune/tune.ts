import * as v from "valibot";
import { InputError } from "../../core/errors.js";
import type { ParameterTable } from "../../core/parameters.js";
import { writeParametersFile } from "../../loader/parameters-file.js";
import { PARAMETERS } from "../../outputs/kinds.js";
import { Schedule } from "../compare/schedule.js";
import type { Contender } from "../contender.js";
import { openContest } from "../open-contest.js";
import type { RunOptions } from "../options.js";
import { BOTS, checkOptions, count, MAX_GAMES, RUN_OPTIONS } from "../options.js";
import { openLocalPool } from "../pool/open-pool.js";
import { hashOf } from "../results/fingerprint.js";
import { besideResults } from "../results/paths.js";
import { inWholeRounds } from "../rounds.js";
import type { Run } from "../run.js";
import type { RunReport } from "../with-run.js";
import {
  announceResumption,
  commonSettings,
  identify,
  outputsOf,
  poolSettings,
  wholeRounds,
  withRun,
} from "../with-run.js";
import type { TuneResult } from "./play-tuning.js";
import { chooseParameters, playTuning } from "./play-tuning.js";

export interface TuneOptions extends RunOptions {
  /** A bundled bot, a module or a bot file that declares parameters, as on the command line. */
  readonly bot: string;
  /** One more bot for each further seat. */
  readonly field?: readonly string[];
  /** Opponents that both sides of each step meet on the same seeds, in place of each other. */
  readonly against?: readonly string[];
  readonly games?: number;
  /** Games that test the result; a quarter as many by default. */
  readonly confirm?: number;
  /** The parameters to move; all by default. */
  readonly only?: readonly string[];
  /** How many rounds may be under way at once. */
  readonly window?: number;
  /** A `.json` file for the values; beside the results by default. */
  readonly out?: string;
  /** Discard the saved games. */
  readonly fresh?: boolean;
}

export interface TuneReport extends TuneResult, RunReport {
  /** Null if the run was stopped. */
  readonly out: string | null;
}

export const TUNE_DEFAULTS = { games: 2000, window: 16 } as const;
const MAX_WINDOW = 4096;
const CONFIRMATION_SHARE = 0.25;

export const TUNE_OPTIONS: v.ObjectEntries = {
  ...RUN_OPTIONS,
  field: BOTS,
  against: BOTS,
  games: count(1, MAX_GAMES),
  confirm: count(0, MAX_GAMES),
  only: v.array(v.string()),
  window: count(1, MAX_WINDOW),
  out: v.string(),
  fresh: v.boolean(),
};

/** Searches for better values of a bot's parameters, and tests them on fresh seeds. */
export async function tune(options: TuneOptions): Promise<TuneReport> {
  checkOptions(options, { bot: v.string() }, TUNE_OPTIONS);
  const contest = await openContest(options);
  const { conditions } = contest;
  const names = [...(options.field ?? []), ...(options.against ?? [])];
  const { seats, opponents, gamesPerRound } = new Schedule(2 + names.length, options.against?.length);
  contest.checkSeats(seats);
  const bots = await contest.resolveBots([options.bot, ...names]);
  const [bot, ...others] = bots;
  const only = options.only?.flatMap((names: string): string[] => names.split(","));
  const parameters = chooseParameters(bot.name, await declaredBy(conditions.game, bot), only);
  const games = wholeRounds(options.games ?? TUNE_DEFAULTS.games, gamesPerRound, options);
  const confirmationGames = inWholeRounds(options.confirm ?? games * CONFIRMATION_SHARE, gamesPerRound);
  const { window = TUNE_DEFAULTS.window } = options;
  const { source } = bot;
  const plan = {
    "--games": games,
    "--window": window,
    "--only": Object.keys(parameters).join(" "),
    // A module's fingerprint covers its ranges, and a command's does not.
    ...(source.kind === "command" && {
      "bot file": hashOf(JSON.stringify([source.declared?.template, parameters])).slice(0, 16),
    }),
  };
  const identity = identify(
    conditions,
    { ...commonSettings("tune", conditions), ...plan, ...poolSettings(opponents) },
    bots,
    options,
    [bot, ...bots],
  );
  const out = options.out ?? besideResults(identity.path, ".json");
  if (!/\.json$/i.test(out))
    throw new InputError(`--out: ${out} must end in .json, by which <bot>+<file> knows it`);
  const outputs = outputsOf(options, bots, conditions);
  const outFile = await outputs.claim(out, PARAMETERS);

  const report = await withRun(
    conditions,
    options,
    { ...identity, outputs },
    (run: Run): Promise<TuneResult> => {
      announceResumption(run);
      return playTuning(run, { bot, others, opponents, parameters, games, window, confirmationGames });
    },
  );
  const given = source.kind === "command" ? source.declared?.given : source.parameters;
  if (report.finished) writeParametersFile(outFile, { ...given, ...report.parameters });
  return { ...report, out: report.finished ? out : null };
}

async function declaredBy(game: string, { name, source: bot }: Contender): Promise<ParameterTable> {
  if (bot.kind === "command") {
    if (bot.declared !== undefined) return bot.declared.parameters;
    const example = `{ "format": "halyard-bot", "version": 1, "command": ${JSON.stringify(`${name} {caution}`)}, "parameters": { "caution": { "value": 3, "min": 0, "max": 10 } } }`;
    throw new InputError(
      `bot "${name}" is a command line, which declares no parameters; tune a .json bot file such as\n${example}`,
    );
  }
  const pool = openLocalPool({ workers: 1 });
  const inspection = await pool.inspect({ game, bot }).finally((): Promise<void> => pool.close());
  if ("failure" in inspection) throw new InputError(`${name}: ${inspection.failure}`);
  return inspection.parameters;
}
