import * as v from "valibot";
import { InputError } from "../../core/errors.js";
import { resolveContenders } from "../contender.js";
import type { RunOptions } from "../options.js";
import { BOTS, checkOptions, checkSeats, count, MAX_GAMES, RUN_OPTIONS, venueOf } from "../options.js";
import { inWholeRounds } from "../rounds.js";
import type { Run } from "../run.js";
import type { Hypotheses } from "../statistics/sprt.js";
import type { RunReport } from "../with-run.js";
import {
  announceResumption,
  commonSettings,
  identify,
  outputsOf,
  wholeRounds,
  withRun,
} from "../with-run.js";
import type { CompareResult } from "./play-comparison.js";
import { playComparison } from "./play-comparison.js";
import { claimLosses } from "./worst-losses.js";

export interface CompareOptions extends RunOptions, Partial<Hypotheses> {
  /** The bot under test and its rival, as on the command line. */
  readonly bots: readonly [string, string];
  /** One more bot for each further seat. */
  readonly field?: readonly string[];
  readonly games?: number;
  /** Stop as soon as a sequential test decides. Any of its four numbers implies it. */
  readonly sprt?: boolean;
  /** How many of the worst losses to keep as replays. */
  readonly losses?: number;
  /** Discard the saved games. */
  readonly fresh?: boolean;
}

export type CompareReport = CompareResult & RunReport;

export const COMPARE_DEFAULTS = {
  games: 200,
  sprtGames: 20_000,
  losses: 3,
  elo0: 0,
  elo1: 20,
  alpha: 0.05,
  beta: 0.05,
} as const;
export const MAX_ELO = 1000;
export const MAX_LOSSES = 1000;

const ELO: v.GenericSchema = v.pipe(v.number(), v.gtValue(-MAX_ELO), v.ltValue(MAX_ELO));
const RISK: v.GenericSchema = v.pipe(v.number(), v.gtValue(0), v.ltValue(0.5));
const OPTIONS: v.ObjectEntries = {
  ...RUN_OPTIONS,
  field: BOTS,
  games: count(1, MAX_GAMES),
  sprt: v.boolean(),
  elo0: ELO,
  elo1: ELO,
  alpha: RISK,
  beta: RISK,
  losses: count(0, MAX_LOSSES),
  fresh: v.boolean(),
};

/** Measures whether one bot is stronger than another. */
export async function compare(options: CompareOptions): Promise<CompareReport> {
  checkOptions(options, { bots: v.strictTuple([v.string(), v.string()], "expected two bots") }, OPTIONS);
  const { field = [], losses = COMPARE_DEFAULTS.losses } = options;
  const sprt = hypothesesOf(options);
  const venue = await venueOf(options);
  const { game, conditions } = venue;
  const seats = 2 + field.length;
  checkSeats(venue, seats);
  const bots = await resolveContenders(game.name, [...options.bots, ...field]);
  const games =
    options.games === undefined
      ? inWholeRounds(sprt ? COMPARE_DEFAULTS.sprtGames : COMPARE_DEFAULTS.games, seats)
      : wholeRounds(options.games, seats, options);
  const identity = identify(commonSettings("compare", conditions), bots, options);
  const outputs = outputsOf(options, bots);
  await claimLosses(outputs, identity.path, game);
  return withRun(conditions, options, { ...identity, outputs }, (run: Run): Promise<CompareResult> => {
    announceResumption(run);
    return playComparison(run, game, { bots, games, sprt, losses });
  });
}

function hypothesesOf(options: CompareOptions): Hypotheses | undefined {
  const given = [options.elo0, options.elo1, options.alpha, options.beta];
  if (!(options.sprt ?? given.some((value) => value !== undefined))) return undefined;
  const usual = COMPARE_DEFAULTS;
  const { elo0 = usual.elo0, elo1 = usual.elo1, alpha = usual.alpha, beta = usual.beta } = options;
  if (elo0 >= elo1) throw new InputError(`--elo0 (${elo0}) must be below --elo1 (${elo1})`);
  return { elo0, elo1, alpha, beta };
}
