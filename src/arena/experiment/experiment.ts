import type { ParameterValues } from "../../core/parameters.js";
import { Schedule } from "../compare/schedule.js";
import type { Contender } from "../contender.js";
import type { GameRecord } from "../results/format.js";
import type { Fixture, Stage } from "../run.js";
import { byMargin, byResult } from "../statistics/scoring.js";
import type { Estimate } from "../statistics/tally.js";
import { type Subject, withValues } from "./subject.js";

export interface ExperimentOptions extends Pick<Subject, "bot" | "others" | "opponents"> {
  readonly seed: number;
  /** A whole number of rounds. */
  readonly games: number;
  /** Scores a game also by how far ahead each side ended. */
  readonly margin?: boolean;
}

/** What one level of a factor scored against the other. */
export interface Effect {
  readonly score: number;
  readonly scoreInterval: readonly [number, number];
}

/** An interval's cost grows with the number of different samples, so margins are rounded. */
const MARGIN_STEPS = 500;

/** Each round plays two settings of one bot against each other, or both against an opponent. */
export abstract class Experiment implements Stage {
  readonly number: number = 0;
  readonly games: number;
  protected readonly schedule: Schedule;
  private readonly options: ExperimentOptions;
  private readonly round: GameRecord[] = [];

  constructor(options: ExperimentOptions) {
    this.options = options;
    this.games = options.games;
    this.schedule = new Schedule(2 + options.others.length, options.opponents);
  }

  fixture(index: number): Fixture | null {
    const { seed, bot, others } = this.options;
    const sides = this.sidesOf(Math.floor(index / this.schedule.gamesPerRound));
    if (sides === null) return null;
    const rivals = sides.map((values: ParameterValues): Contender => withValues(bot, bot.name, values));
    return { ...this.schedule.seatingOf(seed, this.number, index), bots: [...rivals, ...others] };
  }

  absorb(record: GameRecord): void {
    if (this.round.push(record) < this.schedule.gamesPerRound) return;
    const pairs = this.schedule.pairsIn(this.round.splice(0), this.options.margin ? byMargin : byResult);
    const points = pairs.reduce((sum, [first, second]) => sum + (1 + first - second) / 2, 0);
    const sample = points / pairs.length;
    this.advance(this.options.margin ? Math.round(sample * MARGIN_STEPS) / MARGIN_STEPS : sample);
  }

  abstract status(): string;

  /** The two settings of a round, or null while they depend on rounds that are not over. */
  protected abstract sidesOf(round: number): ParameterValues[] | null;

  /** Hears what the next round's first setting scored against its second. */
  protected abstract advance(sample: number): void;

  /** On the scale of `compare`'s score. */
  protected effectOf({ score, low, high }: Estimate): Effect {
    const { schedule } = this;
    return {
      score: schedule.scoreFor(score),
      scoreInterval: [schedule.scoreFor(low), schedule.scoreFor(high)],
    };
  }
}
