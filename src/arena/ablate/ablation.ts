import type { ParameterValues } from "../../core/parameters.js";
import type { BotSummary } from "../compare/comparison.js";
import { Conduct } from "../conduct.js";
import type { Contender } from "../contender.js";
import { type Effect, Experiment, type ExperimentOptions } from "../experiment/experiment.js";
import type { GameRecord } from "../results/format.js";
import { Factorial } from "../statistics/factorial.js";
import { placesOf } from "../statistics/placings.js";
import type { Estimate } from "../statistics/tally.js";
import type { Removal } from "./removals.js";

export interface AblationOptions extends ExperimentOptions {
  readonly removals: readonly Removal[];
}

/** What the bot scored with a rule, against the bot without it. */
export interface RuleWorth extends Effect {
  /** The setting that turns it off. */
  readonly without: string;
}

export interface AblationSummary {
  /** Over whole rounds. */
  readonly games: number;
  readonly rules: readonly RuleWorth[];
  /** The bot in all its settings, and then the field and the opponents. */
  readonly bots: readonly BotSummary[];
}

/** Each round takes every rule from one side or the other, so every game tests all the rules. */
export class Ablation extends Experiment {
  private readonly removals: readonly Removal[];
  private readonly factorial: Factorial;
  private readonly bots: readonly Contender[];
  private readonly conduct: readonly Conduct[];
  private rounds: number = 0;

  constructor(options: AblationOptions) {
    super(options);
    this.removals = options.removals;
    this.factorial = new Factorial(options.removals.length, options.seed);
    this.bots = [options.bot, ...options.others];
    this.conduct = this.bots.map((): Conduct => new Conduct());
  }

  override absorb(record: GameRecord): void {
    const places = placesOf(record.seats);
    for (const [seat, bot] of record.lineup.entries()) {
      this.conduct[Math.max(bot - 1, 0)].add(record.seed, seat, record.seats[seat], places[seat]);
    }
    super.absorb(record);
  }

  status(): string {
    return `${this.removals.length} rule(s)`;
  }

  summary(): AblationSummary {
    return {
      games: this.rounds * this.schedule.gamesPerRound,
      rules: this.factorial.effects().map(
        (effect: Estimate, rule: number): RuleWorth => ({
          without: this.removals[rule].setting,
          ...this.effectOf(effect),
        }),
      ),
      bots: this.bots.map(
        ({ name }: Contender, bot: number): BotSummary => ({ name, ...this.conduct[bot].report() }),
      ),
    };
  }

  protected sidesOf(round: number): ParameterValues[] {
    const signs = this.factorial.signsOf(round);
    return [1, -1].map((side: number): ParameterValues => {
      const removed = this.removals.filter((_: Removal, rule: number): boolean => signs[rule] !== side);
      return Object.assign({}, ...removed.map(({ values }: Removal): ParameterValues => values));
    });
  }

  protected advance(sample: number): void {
    this.factorial.add(this.rounds++, sample);
  }
}
