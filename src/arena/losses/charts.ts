// The mean course of each chart in wins and in losses, and the turn at which the two part.
import { Random } from "../../core/random.js";
import { sampledTurns } from "./course.js";
import { type Interval, isLoss, mean, quantile, roundMeans, type Sample } from "./sample.js";

/** At each of the chart's `turns`. */
export interface MeanCourse {
  readonly own: readonly number[];
  /** Half the width of the 95% interval of `own`. */
  readonly margin: readonly number[];
  readonly rival: readonly number[];
}

export interface Parting {
  readonly turn: number;
  /** Its high end is null if the games may never part. */
  readonly interval: readonly [low: number, high: number | null];
}

export interface ChartSummary {
  readonly title: string;
  readonly turns: readonly number[];
  /** Null with fewer than two rounds of such games. */
  readonly wins: MeanCourse | null;
  readonly losses: MeanCourse | null;
  /** Null if they do not part, or if either kind has too few games to tell. */
  readonly parting: Parting | null;
}

export const LEAST_GAMES_TO_PART = 10;
/** Wins and losses have parted once a win stands better than a loss in this share of all their pairs. */
const PARTED = 0.75;
const RESAMPLES = 200;
/** The charts end where nine games in ten have. */
const SHOWN_SHARE = 0.9;

export function summariseChart(samples: readonly Sample[], chart: number): ChartSummary {
  const turns = sampledTurns(
    quantile(
      samples.map(({ turns }) => turns),
      SHOWN_SHARE,
    ),
  );
  const wins = samples.filter(({ points }: Sample): boolean => points === 1);
  const losses = samples.filter(isLoss);
  const canPart = Math.min(wins.length, losses.length) >= LEAST_GAMES_TO_PART;
  return {
    title: samples[0].course.charts[chart].title,
    turns,
    wins: meanCourse(wins, chart, turns),
    losses: meanCourse(losses, chart, turns),
    parting: canPart ? findParting([...wins, ...losses], chart, turns) : null,
  };
}

/** A game that has ended keeps its last value, or the mean would be that of the long games only. */
function valueAt({ course }: Sample, chart: number, side: "own" | "rival", step: number): number {
  const values = course.charts[chart][side];
  return values[Math.min(step, values.length - 1)];
}

function meanCourse(samples: readonly Sample[], chart: number, turns: readonly number[]): MeanCourse | null {
  const bySide = (side: "own" | "rival"): number[][] =>
    turns.map((_turn, step) => roundMeans(samples, (sample) => valueAt(sample, chart, side, step)));
  const own = bySide("own");
  if (own[0].length < 2) return null;
  const rounded = (value: number): number => Number(value.toPrecision(4));
  return {
    own: own.map(mean).map(rounded),
    margin: own.map(marginOf).map(rounded),
    rival: bySide("rival").map(mean).map(rounded),
  };
}

function marginOf(values: readonly number[]): number {
  const centre = mean(values);
  const freedom = values.length - 1;
  const variance = mean(values.map((value: number): number => (value - centre) ** 2)) / freedom;
  // Student's t at 97.5%, within 3% from two degrees of freedom on.
  const spread = freedom === 1 ? 12.7 : 1.96 + 2.4 / freedom + 4.4 / freedom ** 2;
  return spread * Math.sqrt(variance);
}

/** The interval comes from drawing the rounds again, with replacement. */
function findParting(samples: readonly Sample[], chart: number, turns: readonly number[]): Parting | null {
  const rankings = turns.map((_turn, step) => rankAt(samples, chart, step));
  const partingWith = (weights: ReadonlyMap<number, number>): number =>
    turns[1 + rankings.findLastIndex((ranking) => !(separation(ranking, weights) >= PARTED))] ?? Infinity;
  const rounds = [...new Set(samples.map(({ round }: Sample): number => round))];
  const turn = partingWith(new Map(rounds.map((round) => [round, 1])));
  if (turn === Infinity) return null;
  const random = new Random(1);
  const resampled = Array.from({ length: RESAMPLES }, (): number => {
    const weights = new Map<number, number>();
    for (const _ of rounds) {
      const round = rounds[random.integer(rounds.length)];
      weights.set(round, (weights.get(round) ?? 0) + 1);
    }
    return partingWith(weights);
  });
  const [low, high]: Interval = [quantile(resampled, 0.025), quantile(resampled, 0.975)];
  return { turn, interval: [Math.min(low, turn), high === Infinity ? null : Math.max(high, turn)] };
}

/** From the worst standing to the best, in groups that tie. A share of both sides' total suits every map size. */
function rankAt(samples: readonly Sample[], chart: number, step: number): Sample[][] {
  const groups = new Map<number, Sample[]>();
  for (const sample of samples) {
    const [own, rival] = [valueAt(sample, chart, "own", step), valueAt(sample, chart, "rival", step)];
    const lead = own === rival ? 0 : (own - rival) / (Math.abs(own) + Math.abs(rival));
    if (!groups.get(lead)?.push(sample)) groups.set(lead, [sample]);
  }
  return [...groups].sort(([one], [other]) => one - other).map(([, group]) => group);
}

/** The share of pairs of a win and a loss in which the win stands better, a tie being half. */
function separation(ranking: readonly Sample[][], weights: ReadonlyMap<number, number>): number {
  let [wins, losses, orderedPairs] = [0, 0, 0];
  for (const group of ranking) {
    let [tiedWins, tiedLosses] = [0, 0];
    for (const { round, points } of group) {
      if (points === 1) tiedWins += weights.get(round) ?? 0;
      else tiedLosses += weights.get(round) ?? 0;
    }
    orderedPairs += tiedWins * (losses + tiedLosses / 2);
    wins += tiedWins;
    losses += tiedLosses;
  }
  return orderedPairs / (wins * losses);
}
