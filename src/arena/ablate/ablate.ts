import * as v from "valibot";
import type { SubjectOptions } from "../experiment/subject.js";
import { DEFAULT_GAMES, identifyExperiment, openSubject, SUBJECT_OPTIONS } from "../experiment/subject.js";
import { checkOptions } from "../options.js";
import { playStage, type Run } from "../run.js";
import { announceResumption, outputsOf, type RunReport, wholeRounds, withRun } from "../with-run.js";
import { Ablation, type AblationSummary } from "./ablation.js";
import { type Removal, readRemovals } from "./removals.js";

export interface AblateOptions extends SubjectOptions {
  /** For each rule, what turns it off, as it would follow a bot's `+`: `caution=0`, or `scouts=0+spies=0`. */
  readonly settings: readonly string[];
}

export interface AblateReport extends AblationSummary, RunReport {}

/** Measures what each of a bot's rules is worth, all in the same games. */
export async function ablate(options: AblateOptions): Promise<AblateReport> {
  const settings = v.pipe(v.array(v.string()), v.nonEmpty("expected a setting such as caution=0"));
  checkOptions(options, { bot: v.string(), settings }, SUBJECT_OPTIONS);
  const subject = await openSubject(options);
  const { conditions, bot, declared, others } = subject;
  const removals = readRemovals(bot.name, declared, options.settings);
  const games = wholeRounds(options.games ?? DEFAULT_GAMES, subject.gamesPerRound, options);
  const plan = { "the settings": JSON.stringify(removals.map(({ values }: Removal) => values)) };
  const identity = identifyExperiment("ablate", subject, plan, declared, options);
  const files = removals.flatMap((removal: Removal): readonly string[] => removal.files);
  const outputs = outputsOf(options, [bot, ...others], conditions, files);

  return withRun(
    conditions,
    options,
    { ...identity, outputs },
    async (run: Run): Promise<AblationSummary> => {
      announceResumption(run);
      const ablation = new Ablation({ ...subject, seed: run.results.seed, games, removals });
      await playStage(run, ablation);
      return ablation.summary();
    },
  );
}
