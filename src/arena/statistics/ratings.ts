import { dot } from "../../core/dot.js";

/** `points[a][b]` is what bot `a` has scored against bot `b`, in units of one independent two-player game. */
export type Points = readonly (readonly number[])[];

const ELO_PER_LOGIT: number = 400 / Math.LN10;
/** Wide enough to be forgotten after a few games. It keeps a clean sweep finite, and joins groups that never met. */
const PRIOR_DEVIATION: number = 600 / ELO_PER_LOGIT;
/** In logits. A full step can overshoot where results are one-sided. */
const LONGEST_STEP = 2;
const SETTLED_STEP = 1e-9;
const MAX_STEPS = 100;

/**
 * The likeliest strengths under the Bradley-Terry model, in Elo, with their errors from the curvature there.
 * Zero is the bots' mean, each weighted by what its games reveal, so that a bot whose strength is only
 * bounded, such as an unbeaten one, does not widen the error of every other.
 */
export class Ratings {
  private readonly strengths: number[];
  private readonly covariance: number[][];
  private readonly zero: number;
  /** Of each bot with zero, and of zero with itself. */
  private readonly zeroCovariances: number[];
  private readonly zeroVariance: number;

  constructor(points: Points) {
    this.strengths = likeliestStrengths(points);
    const { curvature, information } = slopesAt(points, this.strengths);
    const factor = choleskyOf(curvature);
    const unit = (bot: number): number[] => points.map((_, other) => Number(other === bot));
    this.covariance = points.map((_, bot) => solve(factor, unit(bot)));
    const total = information.reduce((sum, value) => sum + value, 0);
    const weights = information.map((value) => value / (total || 1));
    this.zero = dot(weights, this.strengths);
    this.zeroCovariances = solve(factor, weights);
    this.zeroVariance = dot(weights, this.zeroCovariances);
  }

  eloOf(bot: number): number {
    return ELO_PER_LOGIT * (this.strengths[bot] - this.zero);
  }

  /** The standard error of `eloOf(bot)`. */
  errorOf(bot: number): number {
    const variance = this.covariance[bot][bot] - 2 * this.zeroCovariances[bot] + this.zeroVariance;
    return ELO_PER_LOGIT * Math.sqrt(variance);
  }

  /** By how many standard errors `bot` is ahead of `rival`. */
  lead(bot: number, rival: number): number {
    const { covariance, strengths } = this;
    const variance = covariance[bot][bot] - 2 * covariance[bot][rival] + covariance[rival][rival];
    return (strengths[bot] - strengths[rival]) / Math.sqrt(variance);
  }
}

/** Newton's method. The log-posterior is strictly concave, so it has one summit. */
function likeliestStrengths(points: Points): number[] {
  let strengths = points.map(() => 0);
  for (let count = 0; count < MAX_STEPS; count++) {
    const { gradient, curvature } = slopesAt(points, strengths);
    const step = solve(choleskyOf(curvature), gradient);
    const length = Math.max(0, ...step.map(Math.abs));
    const share = Math.min(1, LONGEST_STEP / length);
    strengths = strengths.map((strength, bot) => strength + share * step[bot]);
    if (length < SETTLED_STEP) break;
  }
  return strengths;
}

interface Slopes {
  readonly gradient: number[];
  readonly curvature: number[][];
  /** The diagonal of `curvature`, without the prior. */
  readonly information: number[];
}

function slopesAt(points: Points, strengths: readonly number[]): Slopes {
  const priorPrecision = PRIOR_DEVIATION ** -2;
  const gradient = strengths.map((strength) => -priorPrecision * strength);
  const curvature = points.map((row) => row.map(() => 0));
  const information = points.map(() => 0);
  for (let bot = 0; bot < points.length; bot++) {
    for (let rival = 0; rival < points.length; rival++) {
      const games = points[bot][rival] + points[rival][bot];
      if (rival === bot || games === 0) continue;
      const chance = 1 / (1 + Math.exp(strengths[rival] - strengths[bot]));
      gradient[bot] += points[bot][rival] - games * chance;
      curvature[bot][rival] = -games * chance * (1 - chance);
      information[bot] -= curvature[bot][rival];
    }
    curvature[bot][bot] = information[bot] + priorPrecision;
  }
  return { gradient, curvature, information };
}

/** The rows of the lower triangle L for which L times its transpose is `matrix`. */
function choleskyOf(matrix: readonly number[][]): number[][] {
  const factor: number[][] = [];
  for (const [index, values] of matrix.entries()) {
    const row = solveLower(factor, values);
    factor.push([...row, Math.sqrt(values[index] - dot(row, row))]);
  }
  return factor;
}

function solveLower(factor: readonly number[][], values: readonly number[]): number[] {
  const result: number[] = [];
  for (const [index, row] of factor.entries()) result.push((values[index] - dot(result, row)) / row[index]);
  return result;
}

function solve(factor: readonly number[][], values: readonly number[]): number[] {
  const result = solveLower(factor, values);
  for (let index = factor.length - 1; index >= 0; index--) {
    result[index] /= factor[index][index];
    for (let above = 0; above < index; above++) result[above] -= factor[index][above] * result[index];
  }
  return result;
}

/** Over the length of `one`. */
