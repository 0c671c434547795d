import { distance, type Point } from "halyard/halite2";
import { type Options, TRAIT_COUNT, USUAL_HABITS } from "./options.js";

/** How sure we are of the usual habits, in moves seen. */
const PRIOR_EVIDENCE = 3;

/** One opponent's liking for each trait of a move: a softmax over its options, learned from the moves that it makes. */
export class Habits {
  readonly weights: Float64Array = Float64Array.from(Object.values(USUAL_HABITS));
  private readonly evidence: Float64Array = new Float64Array(TRAIT_COUNT).fill(PRIOR_EVIDENCE);

  chances({ velocities, traits }: Options, sharpness: number): number[] {
    const odds = velocities.map((_: Point, option: number): number => {
      let liking = 0;
      for (let trait = 0; trait < TRAIT_COUNT; trait++)
        liking += this.weights[trait] * traits[option * TRAIT_COUNT + trait];
      return Math.exp(sharpness * liking);
    });
    const total = odds.reduce((sum: number, odd: number): number => sum + odd);
    return odds.map((odd: number): number => odd / total);
  }

  /** One step of AdaGrad towards the option that is most like the move made. */
  learn(options: Options, made: Point, rate: number): void {
    const { velocities, traits } = options;
    const chances = this.chances(options, 1);
    let chosen = 0;
    for (let option = 1; option < velocities.length; option++) {
      if (distance(velocities[option], made) < distance(velocities[chosen], made)) chosen = option;
    }
    for (let trait = 0; trait < TRAIT_COUNT; trait++) {
      let surprise = traits[chosen * TRAIT_COUNT + trait];
      for (let option = 0; option < chances.length; option++)
        surprise -= chances[option] * traits[option * TRAIT_COUNT + trait];
      this.evidence[trait] += surprise * surprise;
      this.weights[trait] += (rate * surprise) / Math.sqrt(this.evidence[trait]);
    }
  }
}
