// Scores by kind of game, and losses by cause.
import { CAUSES, type Cause } from "./course.js";
import { type Interval, isLoss, quantile, type Sample, shareOf } from "./sample.js";

export interface ScoreRow {
  readonly label: string;
  readonly games: number;
  readonly score: number;
  readonly interval: Interval;
}

export interface CauseRow {
  readonly cause: Cause;
  readonly losses: number;
  /** Of all losses. */
  readonly share: number;
  readonly interval: Interval;
  /** The median turn from which it showed. */
  readonly turn: number;
}

/** A row, with the games that it is about. */
export type Sourced<Row> = readonly [row: Row, samples: readonly Sample[]];

const BANDS = 4;

export function scoresBySize(samples: readonly Sample[]): Sourced<ScoreRow>[] {
  const sizeOf = ({ course }: Sample): string => `${course.width}x${course.height}`;
  return scoresInBands(samples, ({ course }) => course.width * course.height, sizeOf, BANDS);
}

export function scoresBySeat(samples: readonly Sample[]): Sourced<ScoreRow>[] {
  return scoresInBands(
    samples,
    ({ seat }) => seat,
    ({ seat }) => String(seat),
    Infinity,
  );
}

export function scoresByLength(samples: readonly Sample[]): Sourced<ScoreRow>[] {
  return scoresInBands(
    samples,
    ({ turns }) => turns,
    ({ turns }) => String(turns),
    BANDS,
  );
}

export function lossesByCause(samples: readonly Sample[]): Sourced<CauseRow>[] {
  const losses = samples.filter(isLoss);
  return CAUSES.flatMap((cause: Cause): Sourced<CauseRow>[] => {
    const hasCause = ({ course }: Sample): boolean => course.cause === cause;
    const games = losses.filter(hasCause);
    if (games.length === 0) return [];
    const turn = quantile(
      games.map(({ course }) => course.turn),
      0.5,
    );
    return [
      [{ cause, losses: games.length, ...shareOf(losses, (loss) => Number(hasCause(loss))), turn }, games],
    ];
  }).sort(([one], [other]) => other.losses - one.losses);
}

/** At most `most` rows of about equally many games. Games that measure the same stay together. */
function scoresInBands(
  samples: readonly Sample[],
  measure: (sample: Sample) => number,
  nameOf: (sample: Sample) => string,
  most: number,
): Sourced<ScoreRow>[] {
  const sorted = samples.toSorted((one, other) => measure(one) - measure(other));
  const isFew = new Set(samples.map(measure)).size <= most;
  const bands: Sample[][] = [];
  for (const [at, sample] of sorted.entries()) {
    const isDue = isFew || at >= (bands.length * sorted.length) / most;
    if (at === 0 || (isDue && measure(sample) !== measure(sorted[at - 1]))) bands.push([]);
    bands[bands.length - 1].push(sample);
  }
  return bands.map((band: Sample[]): Sourced<ScoreRow> => {
    const label = [...new Set([band[0], band[band.length - 1]].map(nameOf))].join(" to ");
    const { share: score, interval } = shareOf(band, ({ points }) => points);
    return [{ label, games: band.length, score, interval }, band];
  });
}
