import { estimate } from "../statistics/tally.js";
import type { Course } from "./course.js";

/** One game, from the side of the bot under test. */
export interface Sample {
  readonly index: number;
  /** Games of one round share a map, so they are not independent. */
  readonly round: number;
  readonly seat: number;
  readonly turns: number;
  /** 1, a half or 0. */
  readonly points: number;
  readonly course: Course;
}

export type Interval = readonly [low: number, high: number];

export const isLoss = ({ points }: Sample): boolean => points === 0;

/** Each round's mean of a figure. */
export function roundMeans(samples: readonly Sample[], figureOf: (sample: Sample) => number): number[] {
  const rounds = new Map<number, number[]>();
  for (const sample of samples)
    rounds.set(sample.round, [...(rounds.get(sample.round) ?? []), figureOf(sample)]);
  return [...rounds.values()].map(mean);
}

/** The mean over games of a figure from 0 to 1, with a 95% interval as wide as its rounds make it. */
export function shareOf(
  samples: readonly Sample[],
  figureOf: (sample: Sample) => number,
): { readonly share: number; readonly interval: Interval } {
  const tally = new Map<number, number>();
  for (const value of roundMeans(samples, figureOf)) tally.set(value, (tally.get(value) ?? 0) + 1);
  const { score, low, high } = estimate(tally);
  const share = mean(samples.map(figureOf));
  // Rounds weigh alike there, however many of their games are here.
  return { share, interval: [Math.max(0, low + share - score), Math.min(1, high + share - score)] };
}

export function mean(values: readonly number[]): number {
  return values.reduce((sum: number, value: number): number => sum + value, 0) / values.length;
}

export function quantile(values: readonly number[], share: number): number {
  return values.toSorted((one, other) => one - other)[
    Math.min(Math.floor(share * values.length), values.length - 1)
  ];
}
