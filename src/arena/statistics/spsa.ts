import type { Parameter } from "../../core/parameters.js";
import { mixSeed, Random } from "../../core/random.js";
import { Factorial } from "./factorial.js";
import type { Estimate } from "./tally.js";

export interface SpsaOptions {
  readonly parameters: readonly Parameter[];
  readonly steps: number;
  /** How many steps may be under way at once. Step k starts from the outcome of steps 0 to k - window. */
  readonly window: number;
  readonly seed: number;
  /** The last probe, as a share of a parameter's range. */
  readonly nudge: number;
}

/** Spall's decay of the probe and of the gain, and his stability constant as a share of the steps. */
const PROBE_DECAY = 0.101;
const GAIN_DECAY = 0.602;
const STABILITY = 0.1;
/** The last move after a clean sweep, as a share of the range, times the root of the number of steps. */
const FINAL_MOVE = 0.2;
/** The answer is the mean over this last share of the steps, which is steadier than the last point. */
const AVERAGED_SHARE = 0.25;

/** Simultaneous perturbation stochastic approximation, driven by matches between two nearby points. */
export class Spsa {
  private readonly options: SpsaOptions;
  /** By the number of steps taken; only those that a probe may still ask for. */
  private readonly points: Map<number, readonly number[]> = new Map();
  private readonly sums: number[];
  private readonly factorial: Factorial;
  private summed: number = 0;
  private taken: number = 0;

  constructor(options: SpsaOptions) {
    this.options = options;
    this.points.set(
      0,
      options.parameters.map(({ value }: Parameter): number => value),
    );
    this.sums = options.parameters.map((): number => 0);
    this.factorial = new Factorial(options.parameters.length, options.seed);
  }

  /** The two sets of values that meet in this step, or null until enough earlier steps have been taken. */
  probes(step: number): [plus: number[], minus: number[]] | null {
    const centre = this.points.get(Math.max(0, step + 1 - this.options.window));
    if (centre === undefined) return null;
    const signs = this.factorial.signsOf(step);
    const share = this.options.nudge * (this.options.steps / (step + 1)) ** PROBE_DECAY;
    // Rounding both sides with one random offset lets a whole-number parameter drift by fractions.
    const offset = new Random(mixSeed(this.options.seed, step, 1)).next();
    const probe = (side: number): number[] =>
      this.options.parameters.map((parameter: Parameter, index: number): number => {
        const reach = Math.max(share * (parameter.max - parameter.min), parameter.integer ? 0.5 : 0);
        return legalValue(parameter, centre[index] + side * signs[index] * reach, offset);
      });
    return [probe(1), probe(-1)];
  }

  /** Takes the next step, given what `plus` scored against `minus`, from 0 to 1. */
  advance(score: number): void {
    const { parameters, steps, window } = this.options;
    const step = this.taken++;
    const gain = (((1 + STABILITY) * steps) / (STABILITY * steps + step + 1)) ** GAIN_DECAY;
    const move =
      ((2 * score - 1) * FINAL_MOVE * gain * ((step + 1) / steps) ** PROBE_DECAY) / Math.sqrt(steps);
    const signs = this.factorial.signsOf(step);
    this.factorial.add(step, score);
    const point = (this.points.get(step) as number[]).map((value: number, index: number): number => {
      const { min, max } = parameters[index];
      return Math.min(Math.max(value + signs[index] * move * (max - min), min), max);
    });
    this.points.set(this.taken, point);
    this.points.delete(this.taken - window);
    if (this.taken <= (1 - AVERAGED_SHARE) * steps) return;
    this.summed++;
    for (const [index, value] of point.entries()) this.sums[index] += value;
  }

  /** The best guess so far. */
  values(): number[] {
    const latest = this.points.get(this.taken) as number[];
    return this.options.parameters.map((parameter: Parameter, index: number): number => {
      const value = this.summed === 0 ? latest[index] : this.sums[index] / this.summed;
      const decimals = 4 - Math.floor(Math.log10(parameter.max - parameter.min));
      return legalValue(parameter, Number(value.toFixed(Math.min(Math.max(decimals, 0), 100))), 0.5);
    });
  }

  /** The steps are also a two-level factorial experiment, and these are its main effects. */
  effects(): Estimate[] {
    return this.factorial.effects();
  }
}

function legalValue({ min, max, integer }: Parameter, value: number, roundingOffset: number): number {
  if (!integer) return Math.min(Math.max(value, min), max);
  return Math.min(Math.max(Math.floor(value + roundingOffset), Math.ceil(min)), Math.floor(max));
}
