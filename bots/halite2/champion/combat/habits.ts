import { TRAIT_COUNT, USUAL_HABITS } from "./traits.js";

/** How sure we are of the usual habits, in moves seen. */
const PRIOR_EVIDENCE = 3;

/** The traits of each move that a ship could make. */
export type Options = readonly (readonly number[])[];

/** One opponent's liking for each trait of a move: a softmax over its options, learned from the moves that it makes. */
export class Habits {
  private readonly weights: Float64Array = Float64Array.from(Object.values(USUAL_HABITS));
  private readonly evidence: Float64Array = new Float64Array(TRAIT_COUNT).fill(PRIOR_EVIDENCE);

  /** A `sharpness` below 1 spreads the chances wider than they were learned. */
  chances(options: Options, sharpness: number): number[] {
    const odds = options.map((traits: readonly number[]): number => {
      let liking = 0;
      for (let trait = 0; trait < TRAIT_COUNT; trait++) liking += this.weights[trait] * traits[trait];
      return Math.exp(sharpness * liking);
    });
    const total = odds.reduce((sum: number, odd: number): number => sum + odd);
    return odds.map((odd: number): number => odd / total);
  }

  /** One step of AdaGrad towards the option that was taken. */
  learn(options: Options, taken: number, rate: number): void {
    const chances = this.chances(options, 1);
    for (let trait = 0; trait < TRAIT_COUNT; trait++) {
      let surprise = options[taken][trait];
      for (let option = 0; option < options.length; option++)
        surprise -= chances[option] * options[option][trait];
      this.evidence[trait] += surprise * surprise;
      this.weights[trait] += (rate * surprise) / Math.sqrt(this.evidence[trait]);
    }
  }
}
