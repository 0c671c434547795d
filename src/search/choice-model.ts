import type { FeatureRows, OnlineLearning } from "../core/forecast.js";

/** Each option's features times their weights. */
export function scoresOf(weights: ArrayLike<number>, { starts, indices, values }: FeatureRows): number[] {
  const scores: number[] = [];
  for (let option = 1, entry = 0; option < starts.length; option++) {
    let score = 0;
    for (const end = starts[option]; entry < end; entry++) score += weights[indices[entry]] * values[entry];
    scores.push(score);
  }
  return scores;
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

/** Adds to `sums` each option's features times its factor. */
export function addRows(
  sums: Float64Array,
  { starts, indices, values }: FeatureRows,
  factors: readonly number[],
): void {
  for (let option = 0; option < factors.length; option++) {
    const factor = factors[option];
    if (factor === 0) continue;
    for (let entry = starts[option], end = starts[option + 1]; entry < end; entry++)
      sums[indices[entry]] += factor * values[entry];
  }
}

/** A softmax over options that are scored by their features (a conditional logit), which learns online. */
export class ChoiceModel {
  readonly weights: Float64Array;
  private readonly online: OnlineLearning;
  private readonly squaredGradients: Float64Array;
  /** All 0 between steps. */
  private readonly gradient: Float64Array;

  constructor(prior: ArrayLike<number>, online: OnlineLearning) {
    this.weights = Float64Array.from(prior);
    this.online = online;
    this.squaredGradients = new Float64Array(prior.length).fill(online.initialAccumulator ?? 1);
    this.gradient = new Float64Array(prior.length);
  }

  /** One step up the log likelihood. `observed` is the option taken, or the probability that each was. */
  learn(rows: FeatureRows, observed: number | readonly number[], importance: number): void {
    const { weights, squaredGradients, gradient } = this;
    const { learningRate, optimiser } = this.online;
    const residuals = softmax(scoresOf(weights, rows)).map((probability, option) => {
      const target = typeof observed === "number" ? Number(option === observed) : observed[option];
      return importance * (target - probability);
    });
    addRows(gradient, rows, residuals);
    for (let entry = 0; entry < rows.indices.length; entry++) {
      const index = rows.indices[entry];
      const slope = gradient[index];
      if (slope === 0) continue;
      gradient[index] = 0;
      if (optimiser !== "sgd") squaredGradients[index] += slope * slope;
      weights[index] +=
        (learningRate * slope) / (optimiser === "sgd" ? 1 : Math.sqrt(squaredGradients[index]));
    }
  }
}
