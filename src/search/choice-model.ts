import type { FeatureRows, OnlineLearning } from "../core/forecast.js";

/** Each option's features times their weights. */
export function scoresOf(allWeights: ArrayLike<number>, rows: FeatureRows): number[] {
  const { starts, indices, values, factors } = rows;
  const weights = factors.length === 1 ? allWeights : weightsOfUnit(allWeights, factors);
  const scores: number[] = [];
  for (let option = 1, entry = 0; option < starts.length; option++) {
    let score = 0;
    for (const end = starts[option]; entry < end; entry++) score += weights[indices[entry]] * values[entry];
    scores.push(score);
  }
  return scores;
}

/** One for each feature, so that the unit's features cost nothing for each option. */
function weightsOfUnit(weights: ArrayLike<number>, factors: readonly number[]): number[] {
  const sums: number[] = [];
  for (let first = 0; first < weights.length; first += factors.length) {
    let sum = 0;
    for (let factor = 0; factor < factors.length; factor++) sum += weights[first + factor] * factors[factor];
    sums.push(sum);
  }
  return sums;
}

/** `sharpness` is the inverse temperature. */
export function softmax(scores: readonly number[], sharpness: number = 1): number[] {
  let highest = Number.NEGATIVE_INFINITY;
  for (const score of scores) highest = Math.max(highest, score);
  const odds: number[] = [];
  let total = 0;
  for (let option = 0; option < scores.length; option++) {
    odds.push(Math.exp(sharpness * (scores[option] - highest)));
    total += odds[option];
  }
  for (let option = 0; option < odds.length; option++) odds[option] /= total;
  return odds;
}

/**
 * Sums the options' features, each times its option's amount, and hands on each weight's total if it is not 0.
 * `zeros` is room to work in, one for each weight, and is left as it was.
 */
export function sumRows(
  { starts, indices, values, factors }: FeatureRows,
  amounts: readonly number[],
  zeros: Float64Array,
  receive: (weight: number, total: number) => void,
): void {
  for (let option = 0; option < amounts.length; option++) {
    const amount = amounts[option];
    if (amount === 0) continue;
    for (let entry = starts[option], end = starts[option + 1]; entry < end; entry++)
      zeros[indices[entry]] += amount * values[entry];
  }
  for (let entry = 0; entry < indices.length; entry++) {
    const feature = indices[entry];
    const total = zeros[feature];
    if (total === 0) continue;
    zeros[feature] = 0;
    for (let factor = 0; factor < factors.length; factor++)
      if (factors[factor] !== 0) receive(feature * factors.length + factor, total * factors[factor]);
  }
}

/** A softmax over options that are scored by their features (a conditional logit), which learns online. */
export class ChoiceModel {
  readonly weights: Float64Array;
  private readonly online: OnlineLearning;
  private readonly squaredGradients: Float64Array;
  private readonly zeros: Float64Array;

  constructor(prior: ArrayLike<number>, online: OnlineLearning) {
    this.weights = Float64Array.from(prior);
    this.online = online;
    this.squaredGradients = new Float64Array(prior.length).fill(online.initialAccumulator ?? 1);
    this.zeros = new Float64Array(prior.length);
  }

  /** One step up the log likelihood. `observed` is the option taken, or the probability that each was. */
  learn(rows: FeatureRows, observed: number | readonly number[]): void {
    const { weights, squaredGradients, zeros } = this;
    const { learningRate, optimiser } = this.online;
    const residuals = softmax(scoresOf(weights, rows)).map((probability, option) => {
      const target = typeof observed === "number" ? Number(option === observed) : observed[option];
      return target - probability;
    });
    // A feature's products with the unit's features are many and alike, so they share one step among them.
    const width = rows.factors.length;
    const productRate = learningRate / Math.sqrt(width - 1);
    sumRows(rows, residuals, zeros, (index, slope) => {
      const rate = index % width === 0 ? learningRate : productRate;
      if (optimiser !== "sgd") squaredGradients[index] += slope * slope;
      weights[index] += (rate * slope) / (optimiser === "sgd" ? 1 : Math.sqrt(squaredGradients[index]));
    });
  }
}
