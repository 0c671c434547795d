import { existsSync, readdirSync, rmdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import type { ComparisonSummary } from "../../arena/compare/comparison.js";
import type { Hypotheses } from "../../arena/statistics/sprt.js";
import { LEARNER, type Phase } from "../../core/learning.js";
import { mixSeed } from "../../core/random.js";
import type { ForceOption } from "../../outputs/outputs.js";
import { completeSettings } from "../training/settings.js";
import type { TrainingOptions } from "../training/train.js";
import { collectIn, seatTables } from "./collect.js";
import { lessonOf } from "./lesson.js";
import { type Player, playDuel } from "./players.js";
import type { Session } from "./session.js";
import { readStepRecord, writeStepRecord } from "./step-record.js";
import { trainFor } from "./train.js";

export interface RoundPlan extends Pick<TrainingOptions, "onProgress">, ForceOption {
  /** From 1. */
  readonly round: number;
  readonly folder: string;
  readonly player: Player;
  readonly phase: Phase;
  readonly exploration: number;
  readonly redrawChance: number;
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

interface Step {
  /** From 1. */
  readonly step: number;
  /** The model file that plays, the folder for its rows, and the model file to make. */
  readonly from: string;
  readonly data: string;
  readonly out: string;
}

/** A model that is no better is promoted one time in twenty. */
const PROMOTION_TEST: Hypotheses = { elo0: 0, elo1: 100, alpha: 0.05, beta: 0.05 };

const GAMES_FILE: RegExp = /^(advantage-.*\.shard|games-[\da-f-]+\.jsonl)$/;

/** Collects and trains `steps` times, and then tries the result. Null if the session was stopped. */
export async function playRound(session: Session, plan: RoundPlan): Promise<RoundReport | null> {
  const { round, folder, phase, holder } = plan;
  const { subject } = session;
  let candidate = holder;
  let rows = 0;
  for (let step = 1; step <= phase.steps; step++) {
    const record = join(folder, `step-${step}.json`);
    const data = join(folder, `data-${step}`);
    const out = join(folder, `model-${step}.json`);
    const stepRows =
      readStepRecord(record) ?? (await playStep(session, plan, { step, from: candidate, data, out }));
    if (stepRows === null) return null;
    if (!existsSync(record)) writeStepRecord(record, stepRows);
    // Such rows serve only the model that played them, and a long round would leave a gigabyte of them.
    if (phase.method === "advantage") removeGames(data);
    rows += stepRows;
    candidate = out;
  }
  const bots = [await plan.player(candidate), await plan.player(holder)] as const;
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

/** Anything else in the folder is the user's. */
function removeGames(folder: string): void {
  if (!existsSync(folder)) return;
  for (const name of readdirSync(folder)) if (GAMES_FILE.test(name)) rmSync(join(folder, name));
  if (readdirSync(folder).length === 0) rmdirSync(folder);
}

/** Resolves to the number of rows that it learned from, or null if the session was stopped. */
async function playStep(
  session: Session,
  plan: RoundPlan,
  { step, from, data, out }: Step,
): Promise<number | null> {
  const { phase, exploration, redrawChance, onProgress, force } = plan;
  const { subject } = session;
  const seed = mixSeed(subject.seed, plan.round, step);
  const learner = await plan.player(from, `exploration=${exploration}+redrawChance=${redrawChance}`);
  const tables = await seatTables(session, phase.tables, { [LEARNER]: learner });
  const lesson = await lessonOf(subject, phase);
  const { finished, rows } = await collectIn(session, {
    out: data,
    tables,
    games: phase.games,
    lesson,
    seed,
    isExclusive: true,
  });
  if (!finished) return null;
  const settings = completeSettings({ ...phase.training, seed });
  const progress = (step - 1) / Math.max(phase.steps - 1, 1);
  const learningRate = settings.learningRate * (1 - progress * (1 - phase.finalRateShare));
  const start = plan.buildsOnHolder || step > 1 ? from : undefined;
  await trainFor(subject, { ...settings, learningRate, onProgress, data: [data], start, out, force });
  return rows;
}
