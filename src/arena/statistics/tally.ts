/** How often each score from 0 to 1 was seen. One sample is the mean score of one seed's games. */
export type Tally = ReadonlyMap<number, number>;

export interface Estimate {
  readonly score: number;
  /** The ends of the 95% interval. */
  readonly low: number;
  readonly high: number;
}

/** Half the 95th percentile of chi-squared with one degree of freedom. */
const LIKELIHOOD_DROP_95 = 1.920729410347062;
const BISECTIONS = 50;

export function eloOf(score: number): number {
  return 400 * Math.log10(score / (1 - score));
}

export function scoreOf(elo: number): number {
  return 1 / (1 + 10 ** (-elo / 400));
}

/**
 * The log-likelihood of the likeliest distribution on 0 to 1 that has this mean, relative to the observed one
 * (Owen's empirical likelihood). Scores not seen yet may take weight, so a clean sweep needs no special case.
 */
export function logLikelihood(tally: Tally, mean: number): number {
  const slopeAt = (tilt: number): number =>
    sumOver(tally, (score: number): number => (score - mean) / (1 + tilt * (score - mean)));
  const tilt = bisect(-1 / (1 - mean), 1 / mean, (candidate: number): boolean => slopeAt(candidate) > 0);
  return -sumOver(tally, (score: number): number => Math.log1p(tilt * (score - mean)));
}

/** The mean score, and the means that a likelihood-ratio test at 5% would not reject. */
export function estimate(tally: Tally): Estimate {
  const samples = sumOver(tally, (): number => 1);
  if (samples === 0) return { score: 0.5, low: 0, high: 1 };
  const score = sumOver(tally, (value: number): number => value) / samples;
  const isPlausible = (mean: number): boolean => logLikelihood(tally, mean) > -LIKELIHOOD_DROP_95;
  return {
    score,
    low: score === 0 ? 0 : bisect(score, 0, isPlausible),
    high: score === 1 ? 1 : bisect(score, 1, isPlausible),
  };
}

function sumOver(tally: Tally, term: (score: number) => number): number {
  let sum = 0;
  for (const [score, count] of tally) sum += count * term(score);
  return sum;
}

/** Where `holds` turns false on the way from `start` to `end`. It is never asked about either. */
function bisect(start: number, end: number, holds: (value: number) => boolean): number {
  let [inside, outside] = [start, end];
  for (let step = 0; step < BISECTIONS; step++) {
    const middle = (inside + outside) / 2;
    if (holds(middle)) inside = middle;
    else outside = middle;
  }
  return (inside + outside) / 2;
}
