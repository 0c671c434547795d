import * as v from "valibot";
import { InputError } from "../../core/errors.js";
import { writeParametersFile } from "../../loader/parameters-file.js";
import { PARAMETERS } from "../../outputs/kinds.js";
import type { SubjectOptions } from "../experiment/subject.js";
import { DEFAULT_GAMES, identifyExperiment, openSubject, SUBJECT_OPTIONS } from "../experiment/subject.js";
import { between, checkOptions, count, MAX_GAMES } from "../options.js";
import { besideResults } from "../results/paths.js";
import { inWholeRounds } from "../rounds.js";
import type { Run } from "../run.js";
import { announceResumption, outputsOf, type RunReport, wholeRounds, withRun } from "../with-run.js";
import { centred, chooseParameters, playTuning, type TuneResult } from "./play-tuning.js";

export interface TuneOptions extends SubjectOptions {
  /** Games that test the result; a quarter as many by default. */
  readonly confirm?: number;
  /** The parameters to move; all by default. */
  readonly only?: readonly string[];
  /** Starts them from the middle of their ranges. The result is still tested against the bot as given. */
  readonly fromMiddle?: boolean;
  /** Scores a game also by how far ahead each side ended. The result is still tested by wins alone. */
  readonly margin?: boolean;
  /** How far a round's two sides stand from the values, as a share of each range. */
  readonly nudge?: number;
  /** How many rounds may be under way at once. */
  readonly window?: number;
  /** A `.json` file for the values; beside the results by default. */
  readonly out?: string;
}

export interface TuneReport extends TuneResult, RunReport {
  /** Null if the run was stopped. */
  readonly out: string | null;
}

export const TUNE_DEFAULTS = { games: DEFAULT_GAMES, window: 16, nudge: 0.1 } as const;
const MAX_WINDOW = 4096;
/** From here on, both sides would always stand at the ends of a range. */
const MAX_NUDGE = 0.5;
const CONFIRMATION_SHARE = 0.25;

export const TUNE_OPTIONS: v.ObjectEntries = {
  ...SUBJECT_OPTIONS,
  confirm: count(0, MAX_GAMES),
  only: v.array(v.string()),
  fromMiddle: v.boolean(),
  margin: v.boolean(),
  nudge: between(0, MAX_NUDGE),
  window: count(1, MAX_WINDOW),
  out: v.string(),
};

/** Searches for better values of a bot's parameters, and tests them on fresh seeds. */
export async function tune(options: TuneOptions): Promise<TuneReport> {
  checkOptions(options, { bot: v.string() }, TUNE_OPTIONS);
  const subject = await openSubject(options);
  const { conditions, bot, declared, others, opponents, gamesPerRound } = subject;
  const only = options.only?.flatMap((names: string): string[] => names.split(","));
  const chosen = chooseParameters(bot.name, declared, only);
  const parameters = options.fromMiddle ? centred(chosen) : chosen;
  const games = wholeRounds(options.games ?? TUNE_DEFAULTS.games, gamesPerRound, options);
  const confirmationGames = inWholeRounds(options.confirm ?? games * CONFIRMATION_SHARE, gamesPerRound);
  const { window = TUNE_DEFAULTS.window, nudge = TUNE_DEFAULTS.nudge, margin } = options;
  const plan = {
    "--games": games,
    "--window": window,
    "--only": Object.keys(parameters).join(" "),
    ...(options.fromMiddle && { "--from-middle": "on" }),
    ...(margin && { "--margin": "on" }),
    ...(nudge !== TUNE_DEFAULTS.nudge && { "--nudge": nudge }),
  };
  const identity = identifyExperiment("tune", subject, plan, parameters, options);
  const out = options.out ?? besideResults(identity.path, ".json");
  if (!/\.json$/i.test(out))
    throw new InputError(`--out: ${out} must end in .json, by which <bot>+<file> knows it`);
  const outputs = outputsOf(options, [bot, ...others], conditions);
  const outFile = await outputs.claim(out, PARAMETERS);

  const report = await withRun(
    conditions,
    options,
    { ...identity, outputs },
    (run: Run): Promise<TuneResult> => {
      announceResumption(run);
      return playTuning(run, {
        bot,
        others,
        opponents,
        parameters,
        games,
        window,
        nudge,
        margin,
        confirmationGames,
      });
    },
  );
  const { source } = bot;
  const given = source.kind === "command" ? source.declared?.given : source.parameters;
  if (report.finished) writeParametersFile(outFile, { ...given, ...report.parameters });
  return { ...report, out: report.finished ? out : null };
}
