import { mixSeed, Random } from "../../core/random.js";
import { type Estimate, estimate } from "./tally.js";

/** A two-level factorial experiment. Each step draws a sign for every factor, and plays those against their opposites. */
export class Factorial {
  private readonly seed: number;
  /** By factor: how often its higher level made each score against its lower. */
  private readonly tallies: readonly Map<number, number>[];

  constructor(factors: number, seed: number) {
    this.seed = seed;
    this.tallies = Array.from({ length: factors }, (): Map<number, number> => new Map());
  }

  signsOf(step: number): number[] {
    const random = new Random(mixSeed(this.seed, step, 0));
    return this.tallies.map((): number => (random.chance(0.5) ? 1 : -1));
  }

  /** Notes what a step's signs scored against their opposites, from 0 to 1. */
  add(step: number, score: number): void {
    const signs = this.signsOf(step);
    for (const [index, tally] of this.tallies.entries()) {
      const higher = signs[index] > 0 ? score : 1 - score;
      tally.set(higher, (tally.get(higher) ?? 0) + 1);
    }
  }

  /** The main effects. */
  effects(): Estimate[] {
    return this.tallies.map(estimate);
  }
}
