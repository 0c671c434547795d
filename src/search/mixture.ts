/** How far to trust each of several forecasts of one opponent: their shares in a mixture, learned by online EM. */
export class Mixture {
  /** How many moves each forecast has explained. */
  private readonly credits: number[];

  /** Each forecast starts as if it had explained so many moves. */
  constructor(credits: readonly number[]) {
    if (credits.length === 0 || !credits.every((credit) => credit > 0 && Number.isFinite(credit)))
      throw new RangeError(`expected one or more finite credits above 0, not [${credits}]`);
    this.credits = [...credits];
  }

  /** Takes the probability that each forecast gave to the move made. Those past the end of the list were not made. */
  learn(likelihoods: readonly number[]): void {
    const { credits } = this;
    if (likelihoods.length > credits.length || !likelihoods.every((each) => each >= 0 && each <= 1))
      throw new RangeError(`expected at most ${credits.length} probabilities, not [${likelihoods}]`);
    const posteriors = normalised(likelihoods.map((likelihood, index) => likelihood * credits[index]));
    for (const [index, posterior] of posteriors.entries()) credits[index] += posterior;
  }

  /** Those of the first `count` forecasts among themselves. They sum to 1. */
  shares(count: number = this.credits.length): number[] {
    if (!(Number.isInteger(count) && count >= 1 && count <= this.credits.length))
      throw new RangeError(`count must be a whole number from 1 to ${this.credits.length}, not ${count}`);
    return normalised(this.credits.slice(0, count));
  }
}

/** Amounts that are all 0 stay so. */
function normalised(amounts: readonly number[]): number[] {
  const total = amounts.reduce((sum, amount) => sum + amount, 0) || 1;
  return amounts.map((amount) => amount / total);
}
