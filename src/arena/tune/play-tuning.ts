import { InputError } from "../../core/errors.js";
import type { Parameter, ParameterTable, ParameterValues } from "../../core/parameters.js";
import { Comparison, type ComparisonSummary } from "../compare/comparison.js";
import type { Effect } from "../experiment/experiment.js";
import { withValues } from "../experiment/subject.js";
import { playStage, type Run } from "../run.js";
import { Tuning, type TuningOptions } from "./tuning.js";

export interface TuningPlan extends Omit<TuningOptions, "seed"> {
  /** A whole number of rounds, or 0. */
  readonly confirmationGames: number;
}

export interface TuneResult {
  readonly start: ParameterValues;
  /** The values so far, if the run was stopped. */
  readonly parameters: ParameterValues;
  readonly effects: Readonly<Record<string, Effect>>;
  /** The tuned bot against the bot as it was given, on seeds that the tuning never saw. */
  readonly confirmation: ComparisonSummary | null;
  /** Whether that comparison's whole interval lies above an even score. */
  readonly confirmed: boolean;
}

/** The declared parameters that have room to move: all of them, or those that `only` names. */
export function chooseParameters(
  botName: string,
  declared: ParameterTable,
  only?: readonly string[],
): ParameterTable {
  const unknown = only?.find((name: string): boolean => !Object.hasOwn(declared, name));
  if (unknown !== undefined) {
    const known = Object.keys(declared).join(", ") || "none";
    throw new InputError(`--only: ${botName} has no parameter "${unknown}" (it has ${known})`);
  }
  const chosen = Object.entries(declared).filter(
    ([name, { min, max, fixed }]: [string, Parameter]): boolean =>
      min !== max && (only?.includes(name) ?? !fixed),
  );
  for (const [name, { value, min, max }] of chosen) {
    if (Number.isFinite(max - min) && min <= value && value <= max) continue;
    throw new InputError(
      `${botName}: ${name} needs a finite min and max around its value, not ${min} to ${max}`,
    );
  }
  if (chosen.length > 0) return Object.fromEntries(chosen);
  const example = "parameters: { caution: { value: 3, min: 0, max: 10 } }";
  throw new InputError(`${botName} has no parameter to tune; declare one as ${example}`);
}

/** The same parameters, each in the middle of its range. */
export function centred(parameters: ParameterTable): ParameterTable {
  return Object.fromEntries(
    Object.entries(parameters).map(([name, parameter]: [string, Parameter]): [string, Parameter] => {
      // The report would otherwise show the middle of 0.1 and 0.7 as 0.39999999999999997.
      const middle = Number(((parameter.min + parameter.max) / 2).toPrecision(15));
      return [name, { ...parameter, value: parameter.integer ? Math.round(middle) : middle }];
    }),
  );
}

export async function playTuning(run: Run, options: TuningPlan): Promise<TuneResult> {
  const { bot, others, opponents, confirmationGames: games } = options;
  const { seed } = run.results;
  const tuning = new Tuning({ ...options, seed });
  const start = Object.fromEntries(
    Object.entries(options.parameters).map(([name, { value }]: [string, Parameter]): [string, number] => [
      name,
      value,
    ]),
  );
  const isTuned = await playStage(run, tuning);
  const parameters = tuning.values();
  const found = { start, parameters, effects: tuning.effects() };
  if (!isTuned || games === 0) return { ...found, confirmation: null, confirmed: false };

  const bots = [withValues(bot, "tuned", parameters), bot, ...others];
  const comparison = new Comparison({ stage: tuning.number + 1, seed, bots, opponents, games });
  const isCompared = await playStage(run, comparison);
  const confirmation = comparison.summary();
  return { ...found, confirmation, confirmed: isCompared && confirmation.scoreInterval[0] > 0.5 };
}
