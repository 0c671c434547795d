import { once } from "node:events";
import * as v from "valibot";
import { InputError } from "../../core/errors.js";
import type { Output } from "../../io/whole-file.js";
import { LOSS_PAGE } from "../../outputs/kinds.js";
import type { Outputs } from "../../outputs/outputs.js";
import type { LossReport } from "../losses/loss-report.js";
import { LossStudy } from "../losses/loss-report.js";
import { lossPage } from "../losses/page.js";
import { openContest } from "../open-contest.js";
import type { RunOptions } from "../options.js";
import { BOTS, between, checkOptions, count, MAX_GAMES, RUN_OPTIONS } from "../options.js";
import { besideResults } from "../results/paths.js";
import { inWholeRounds } from "../rounds.js";
import type { Run } from "../run.js";
import type { Hypotheses } from "../statistics/sprt.js";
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
import type { CompareResult } from "./play-comparison.js";
import { playComparison } from "./play-comparison.js";
import { Schedule } from "./schedule.js";
import { claimLosses } from "./worst-losses.js";

export interface CompareOptions extends RunOptions, Partial<Hypotheses> {
  /** The bot under test and its rival, as on the command line. */
  readonly bots: readonly [string, string];
  /** One more bot for each further seat. */
  readonly field?: readonly string[];
  /** Opponents that both bots meet on the same seeds, in place of each other. */
  readonly against?: readonly string[];
  readonly games?: number;
  /** Stop as soon as a sequential test decides. Any of its four numbers implies it. */
  readonly sprt?: boolean;
  /** How many of the worst losses to keep as replays. */
  readonly losses?: number;
  /** Also say how the games were lost, and write that as a page: here, or with `true` beside the results. */
  readonly report?: string | boolean;
  /** Discard the saved games. */
  readonly fresh?: boolean;
}

interface Findings extends CompareResult {
  /** Null unless it was asked for and the run finished. */
  readonly report: (LossReport & { readonly page: string }) | null;
}

export type CompareReport = Findings & RunReport;

export const COMPARE_DEFAULTS = {
  games: 200,
  sprtGames: 20_000,
  losses: 3,
  elo0: 0,
  elo1: 20,
  alpha: 0.05,
  beta: 0.05,
} as const;
const MAX_ELO = 1000;
const MAX_LOSSES = 1000;

const ELO: v.GenericSchema = between(-MAX_ELO, MAX_ELO);
const RISK: v.GenericSchema = between(0, 0.5);
export const COMPARE_OPTIONS: v.ObjectEntries = {
  ...RUN_OPTIONS,
  field: BOTS,
  against: BOTS,
  games: count(1, MAX_GAMES),
  sprt: v.boolean(),
  elo0: ELO,
  elo1: ELO,
  alpha: RISK,
  beta: RISK,
  losses: count(0, MAX_LOSSES),
  report: v.union([v.string(), v.boolean()]),
  fresh: v.boolean(),
};

/** Measures whether one bot is stronger than another. */
export async function compare(options: CompareOptions): Promise<CompareReport> {
  checkOptions(
    options,
    { bots: v.strictTuple([v.string(), v.string()], "expected two bots") },
    COMPARE_OPTIONS,
  );
  const { field = [], against = [], losses = COMPARE_DEFAULTS.losses } = options;
  const sprt = hypothesesOf(options);
  const contest = await openContest(options);
  const { game, conditions } = contest;
  const { seats, opponents, gamesPerRound } = new Schedule(2 + field.length + against.length, against.length);
  contest.checkSeats(seats);
  const bots = await contest.resolveBots([...options.bots, ...field, ...against]);
  const games =
    options.games === undefined
      ? inWholeRounds(sprt ? COMPARE_DEFAULTS.sprtGames : COMPARE_DEFAULTS.games, gamesPerRound)
      : wholeRounds(options.games, gamesPerRound, options);
  const identity = identify(
    conditions,
    { ...commonSettings("compare", conditions), ...poolSettings(opponents) },
    bots,
    options,
  );
  const outputs = outputsOf(options, bots, conditions);
  await claimLosses(outputs, identity.path, contest);
  const page = await claimPage(outputs, options.report, identity.path);
  return withRun(conditions, options, { ...identity, outputs }, async (run: Run): Promise<Findings> => {
    announceResumption(run);
    const study = page && game ? new LossStudy(run, game, bots) : undefined;
    const result = await playComparison(
      run,
      { replayExtension: contest.replays.ending },
      { bots, opponents, games, sprt, losses, study },
    );
    if (!page || !study || run.signal.aborted) return { ...result, report: null };
    const report = await Promise.race([study.report(), once(run.signal, "abort").then((): null => null)]);
    if (report !== null) page.write(lossPage(page.path, result, report));
    return { ...result, report: report && { ...report, page: page.path } };
  });
}

async function claimPage(
  outputs: Outputs,
  wish: CompareOptions["report"],
  results: string,
): Promise<Output | undefined> {
  if (wish === undefined || wish === false) return undefined;
  // Its value is optional, so `--report bot.ts` takes a bot's path for the page's.
  if (wish !== true && !/\.html?$/i.test(wish)) {
    throw new InputError(
      `--report: "${wish}" does not end in .html; if it is a bot, put --report after the bots`,
    );
  }
  return outputs.claim(wish === true ? besideResults(results, ".html") : wish, LOSS_PAGE);
}

function hypothesesOf(options: CompareOptions): Hypotheses | undefined {
  const given = [options.elo0, options.elo1, options.alpha, options.beta];
  if (!(options.sprt ?? given.some((value) => value !== undefined))) return undefined;
  const usual = COMPARE_DEFAULTS;
  const { elo0 = usual.elo0, elo1 = usual.elo1, alpha = usual.alpha, beta = usual.beta } = options;
  if (elo0 >= elo1) throw new InputError(`--elo0 (${elo0}) must be below --elo1 (${elo1})`);
  return { elo0, elo1, alpha, beta };
}
