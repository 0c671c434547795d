import type { ParameterTable, ParameterValues } from "../../core/parameters.js";
import { type Effect, Experiment, type ExperimentOptions } from "../experiment/experiment.js";
import { Spsa } from "../statistics/spsa.js";

export interface TuningOptions extends ExperimentOptions {
  /** Those that may move, with the values to start from. */
  readonly parameters: ParameterTable;
  readonly window: number;
  readonly nudge: number;
}

/** Each round is one step of SPSA: the bot nudged one way, and the bot nudged the other. */
export class Tuning extends Experiment {
  private readonly names: readonly string[];
  private readonly spsa: Spsa;

  constructor(options: TuningOptions) {
    super(options);
    const { seed, games, window, nudge, parameters } = options;
    this.names = Object.keys(parameters);
    const steps = games / this.schedule.gamesPerRound;
    this.spsa = new Spsa({ parameters: Object.values(parameters), steps, window, nudge, seed });
  }

  status(): string {
    return Object.entries(this.values())
      .map(([name, value]: [string, number]): string => `${name}=${value}`)
      .join(" ");
  }

  values(): ParameterValues {
    return this.named(this.spsa.values());
  }

  /** What each parameter's higher nudges scored against its lower ones. */
  effects(): Record<string, Effect> {
    return this.named(this.spsa.effects().map(this.effectOf, this));
  }

  protected sidesOf(round: number): ParameterValues[] | null {
    return this.spsa.probes(round)?.map((probe: number[]): ParameterValues => this.named(probe)) ?? null;
  }

  protected advance(sample: number): void {
    this.spsa.advance(sample);
  }

  private named<Value>(values: readonly Value[]): Record<string, Value> {
    return Object.fromEntries(
      this.names.map((name: string, index: number): [string, Value] => [name, values[index]]),
    );
  }
}
