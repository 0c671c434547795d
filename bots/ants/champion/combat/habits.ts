import { PRIOR } from "./prior.js";
import type { Option } from "./traits.js";

/** How one opponent chooses among its options: a softmax over their traits. */
export class Habits {
  private readonly weights: Float64Array = Float64Array.from(PRIOR);

  chancesOf(options: readonly Option[]): number[] {
    const odds = options.map(({ traits }: Option): number =>
      Math.exp(traits.reduce((sum: number, trait: number): number => sum + this.weights[trait], 0)),
    );
    const total = odds.reduce((sum: number, value: number): number => sum + value, 0);
    return odds.map((value: number): number => value / total);
  }

  /** One step of gradient descent towards `observed`, the chance that each option was the one taken. */
  learn(options: readonly Option[], observed: readonly number[], rate: number): void {
    const expected = this.chancesOf(options);
    options.forEach(({ traits }: Option, index: number): void => {
      for (const trait of traits) this.weights[trait] += rate * (observed[index] - expected[index]);
    });
  }
}
