import * as v from "valibot";
import { InputError } from "../../core/errors.js";
import type { ParameterTable, ParameterValues } from "../../core/parameters.js";
import { withParameters } from "../../loader/bot-file.js";
import { Schedule } from "../compare/schedule.js";
import type { Contender } from "../contender.js";
import { openContest } from "../open-contest.js";
import { BOTS, count, MAX_GAMES, RUN_OPTIONS, type RunOptions } from "../options.js";
import type { Conditions } from "../pool/job.js";
import { openLocalPool } from "../pool/open-pool.js";
import { hashOf } from "../results/fingerprint.js";
import type { Settings } from "../results/format.js";
import { commonSettings, type Identity, identify, poolSettings } from "../with-run.js";

/** What `tune` and `ablate` share. */
export interface SubjectOptions extends RunOptions {
  /** A bundled bot, a module or a bot file that declares parameters, as on the command line. */
  readonly bot: string;
  /** One more bot for each further seat. */
  readonly field?: readonly string[];
  /** Opponents that both sides of each round meet on the same seeds, in place of each other. */
  readonly against?: readonly string[];
  readonly games?: number;
  /** Discard the saved games. */
  readonly fresh?: boolean;
}

/** A bot whose parameters are under test, and whom it meets. */
export interface Subject {
  readonly conditions: Conditions;
  readonly bot: Contender;
  readonly declared: ParameterTable;
  /** The field, and then this many opponents. */
  readonly others: readonly Contender[];
  readonly opponents: number;
  readonly gamesPerRound: number;
}

export const DEFAULT_GAMES = 2000;

export const SUBJECT_OPTIONS: v.ObjectEntries = {
  ...RUN_OPTIONS,
  field: BOTS,
  against: BOTS,
  games: count(1, MAX_GAMES),
  fresh: v.boolean(),
};

export async function openSubject(options: SubjectOptions): Promise<Subject> {
  const contest = await openContest(options);
  const { conditions } = contest;
  const names = [...(options.field ?? []), ...(options.against ?? [])];
  const { seats, opponents, gamesPerRound } = new Schedule(2 + names.length, options.against?.length);
  contest.checkSeats(seats);
  const [bot, ...others] = await contest.resolveBots([options.bot, ...names]);
  return {
    conditions,
    bot,
    declared: await declaredBy(conditions.game, bot),
    others,
    opponents,
    gamesPerRound,
  };
}

/** `plan` is whatever else decides the games, and `parameters` are those that they depend on. */
export function identifyExperiment(
  command: string,
  { conditions, bot, others, opponents }: Subject,
  plan: Settings,
  parameters: ParameterTable,
  options: RunOptions,
): Identity {
  const { source } = bot;
  const settings = {
    ...commonSettings(command, conditions),
    ...plan,
    // A module's fingerprint covers its ranges, and a command's does not.
    ...(source.kind === "command" && {
      "bot file": hashOf(JSON.stringify([source.declared?.template, parameters])).slice(0, 16),
    }),
    ...poolSettings(opponents),
  };
  return identify(conditions, settings, [bot, ...others], options, [bot, bot, ...others]);
}

export function withValues(bot: Contender, name: string, values: ParameterValues): Contender {
  const { source } = bot;
  if (source.kind === "command") return { ...bot, name, source: withParameters(source, values) };
  return { ...bot, name, source: { ...source, parameters: { ...source.parameters, ...values } } };
}

async function declaredBy(game: string, { name, source: bot }: Contender): Promise<ParameterTable> {
  if (bot.kind === "command") {
    if (bot.declared !== undefined) return bot.declared.parameters;
    const example = `{ "format": "halyard-bot", "version": 1, "command": ${JSON.stringify(`${name} {caution}`)}, "parameters": { "caution": { "value": 3, "min": 0, "max": 10 } } }`;
    throw new InputError(
      `bot "${name}" is a command line, which declares no parameters; give a .json bot file such as\n${example}`,
    );
  }
  const pool = openLocalPool({ workers: 1 });
  const inspection = await pool.inspect({ game, bot }).finally((): Promise<void> => pool.close());
  if ("failure" in inspection) throw new InputError(`${name}: ${inspection.failure}`);
  return inspection.parameters;
}
