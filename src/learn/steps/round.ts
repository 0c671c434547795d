import { existsSync } from "node:fs";
import { join } from "node:path";
import type { ComparisonSummary } from "../../arena/compare/comparison.js";
import type { Hypotheses } from "../../arena/statistics/sprt.js";
import type { Space } from "../../core/learning.js";
import { mixSeed } from "../../core/random.js";
import { LEARNER, type Phase } from "../../core/recipe.js";
import { DEFAULT_TRAINING } from "../training/settings.js";
import type { TrainingOptions } from "../training/train.js";
import { collectIn, seatTables } from "./collect.js";
import { lessonOf } from "./lesson.js";
import { playDuel, playerOf } from "./players.js";
import type { Session } from "./session.js";
import { train } from "./train.js";

export interface RoundPlan extends Pick<TrainingOptions, "onProgress"> {
  /** From 1. */
  readonly round: number;
  readonly folder: string;
  readonly space: Space;
  readonly phase: Phase;
  readonly exploration: number;
  readonly trialGames: number;
  /** The model file to beat. */
  readonly holder: string;
  /** False if the holder is untrained, and so has no normalisation worth keeping. */
  readonly buildsOnHolder: boolean;
}

export interface RoundReport {
  readonly round: number;
  readonly games: number;
  readonly rows: number;
  /** The file of the model that the round made. */
  readonly candidate: string;
  /** The candidate against the best before it. */
  readonly trial: ComparisonSummary;
  readonly promoted: boolean;
}

/** A model that is no better is promoted one time in twenty. */
const PROMOTION_TEST: Hypotheses = { elo0: 0, elo1: 100, alpha: 0.05, beta: 0.05 };

/** Collects and trains `steps` times, and then tries the result. Null if the session was stopped. */
export async function playRound(session: Session, plan: RoundPlan): Promise<RoundReport | null> {
  const { round, folder, phase, holder } = plan;
  const { subject } = session;
  let candidate = holder;
  let rows = 0;
  for (let step = 1; step <= phase.steps; step++) {
    const seed = mixSeed(subject.seed, round, step);
    const data = join(folder, `data-${step}`);
    const learner = await playerOf(subject, candidate, `exploration=${plan.exploration}`);
    const tables = await seatTables(session, phase.tables, { [LEARNER]: learner });
    const lesson = lessonOf(plan.space, phase);
    const collected = await collectIn(session, { out: data, tables, games: phase.games, lesson, seed });
    if (!collected.finished) return null;
    rows += collected.rows;
    const start = plan.buildsOnHolder || step > 1 ? candidate : undefined;
    candidate = join(folder, `model-${step}.json`);
    if (existsSync(candidate)) continue;
    const settings = { ...DEFAULT_TRAINING, ...phase.training, seed, onProgress: plan.onProgress };
    await train({ ...settings, game: subject.game.name, data: [data], start, out: candidate });
  }
  const bots = [await playerOf(subject, candidate), await playerOf(subject, holder)] as const;
  const seed = mixSeed(subject.seed, round);
  const trial = await playDuel(session, { bots, games: plan.trialGames, seed, sprt: PROMOTION_TEST, folder });
  if (session.signal.aborted) return null;
  return {
    round,
    games: phase.steps * phase.games,
    rows,
    candidate,
    trial,
    promoted: trial.sprt?.accepted === "H1",
  };
}
