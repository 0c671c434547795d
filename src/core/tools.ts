import type { Draw } from "./annotations.js";
import type { ForecastReport } from "./forecast.js";
import type { ParameterValues } from "./parameters.js";
import type { Random } from "./random.js";

export const BACKENDS = ["wasm", "ts", "verify"] as const;

/** Which kernels run. `verify` runs both and stops at the first disagreement. */
export type Backend = (typeof BACKENDS)[number];

export interface Deadline {
  /** Until the strategy is interrupted and its orders so far are sent. With time limits off it only counts down. */
  remainingMs(): number;
}

/** Runs `work` and returns its result; a profiler times it under `name`. */
export type Span = <T>(name: string, work: () => T) => T;

/** The span of a bot that is not being profiled. */
export const noSpan: Span = <T>(_name: string, work: () => T): T => work();

/** What every game's turn offers a strategy, beside the game itself. */
export class Tools<Parameter extends string = never> {
  readonly backend: Backend;
  readonly parameters: ParameterValues<Parameter>;
  /** Seeded from the game's first message, so a game and its rerun draw the same numbers. */
  readonly random: Random;
  readonly deadline: Deadline;
  /** Writes a line to the bot's log, formatted as `console.log` would. */
  readonly log: (...values: readonly unknown[]) => void;
  readonly draw: Draw;
  readonly span: Span;
  /** Set only while `fit` is listening. */
  readonly onForecast?: (report: ForecastReport) => void;
  /** Set only while `learn collect` is listening. */
  readonly onChoices?: ChoiceSink;

  constructor(tools: Tools<Parameter>) {
    this.backend = tools.backend;
    this.parameters = tools.parameters;
    this.random = tools.random;
    this.deadline = tools.deadline;
    this.log = tools.log;
    this.draw = tools.draw;
    this.span = tools.span;
    this.onForecast = tools.onForecast;
    this.onChoices = tools.onChoices;
  }
}

/** What one unit did in one turn. */
export interface Choice {
  readonly unit: number;
  readonly action: number;
  /** The chance with which the action was drawn. */
  readonly probability: number;
}

/** Takes one turn's choices in the named action space. */
export type ChoiceSink = (actions: string, choices: readonly Choice[]) => void;
