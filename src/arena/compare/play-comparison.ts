import { once } from "node:events";
import type { Game } from "../../core/game.js";
import type { Contender } from "../contender.js";
import { playStage, type Run } from "../run.js";
import type { Hypotheses } from "../statistics/sprt.js";
import type { Study } from "./comparison.js";
import { Comparison, type ComparisonSummary } from "./comparison.js";
import { type Loss, WorstLosses } from "./worst-losses.js";

export interface ComparisonPlan {
  /** The bot under test, its rival, and then the field. */
  readonly bots: readonly Contender[];
  readonly opponents?: number;
  readonly games: number;
  readonly sprt?: Hypotheses;
  /** How many losses to keep as replays. */
  readonly losses: number;
  readonly study?: Study;
}

export interface CompareResult extends ComparisonSummary {
  readonly worstLosses: readonly Loss[];
}

export async function playComparison(
  run: Run,
  game: Pick<Game, "replayExtension">,
  options: ComparisonPlan,
): Promise<CompareResult> {
  const { bots, opponents, games, sprt, study } = options;
  const losses = new WorstLosses(run, { bots, count: options.losses, game });
  const comparison = new Comparison({
    stage: 0,
    seed: run.results.seed,
    bots,
    opponents,
    games,
    sprt,
    losses,
    study,
  });
  if (await playStage(run, comparison))
    await Promise.race([losses.recordMissing(), once(run.signal, "abort")]);
  return { ...comparison.summary(), worstLosses: losses.list() };
}
