import type { ParameterTable, ParameterValues } from "../../core/parameters.js";
import { withParameters } from "../../loader/bot-file.js";
import { Schedule } from "../compare/schedule.js";
import type { Contender } from "../contender.js";
import type { GameRecord } from "../results/format.js";
import type { Fixture, Stage } from "../run.js";
import { Spsa } from "../statistics/spsa.js";

export interface TuningOptions {
  readonly seed: number;
  readonly bot: Contender;
  /** The field, and then this many opponents. */
  readonly others: readonly Contender[];
  readonly opponents: number;
  /** Those that may move, with the values to start from. */
  readonly parameters: ParameterTable;
  /** A whole number of rounds. */
  readonly games: number;
  readonly window: number;
}

/** What a parameter's higher nudges scored against its lower ones. */
export interface Effect {
  readonly score: number;
  readonly scoreInterval: readonly [number, number];
}

export function withValues(bot: Contender, name: string, values: ParameterValues): Contender {
  const { source } = bot;
  if (source.kind === "command") return { ...bot, name, source: withParameters(source, values) };
  return { ...bot, name, source: { ...source, parameters: { ...source.parameters, ...values } } };
}

/** Each round is one step of SPSA: the bot nudged one way against the bot nudged the other, or both against an opponent. */
export class Tuning implements Stage {
  readonly number: number = 0;
  readonly games: number;
  private readonly options: TuningOptions;
  private readonly schedule: Schedule;
  private readonly spsa: Spsa;
  private readonly round: GameRecord[] = [];

  constructor(options: TuningOptions) {
    const { seed, games, window, others, opponents } = options;
    this.options = options;
    this.games = games;
    this.schedule = new Schedule(2 + others.length, opponents);
    this.spsa = new Spsa({
      parameters: Object.values(options.parameters),
      steps: games / this.schedule.gamesPerRound,
      window,
      seed,
    });
  }

  fixture(index: number): Fixture | null {
    const { seed, bot, others } = this.options;
    const probes = this.spsa.probes(Math.floor(index / this.schedule.gamesPerRound));
    if (probes === null) return null;
    const rivals = probes.map((probe: number[]): Contender => withValues(bot, bot.name, this.named(probe)));
    const bots = [...rivals, ...others];
    return { ...this.schedule.seatingOf(seed, this.number, index), bots };
  }

  absorb(record: GameRecord): void {
    if (this.round.push(record) < this.schedule.gamesPerRound) return;
    const pairs = this.schedule.pairsIn(this.round.splice(0));
    const points = pairs.reduce((sum, [first, second]) => sum + (1 + first - second) / 2, 0);
    this.spsa.advance(points / pairs.length);
  }

  status(): string {
    return Object.entries(this.values())
      .map(([name, value]: [string, number]): string => `${name}=${value}`)
      .join(" ");
  }

  values(): ParameterValues {
    return this.named(this.spsa.values());
  }

  effects(): Record<string, Effect> {
    return this.named(
      this.spsa.effects().map(({ score, low, high }) => ({ score, scoreInterval: [low, high] })),
    );
  }

  private named<Value>(values: readonly Value[]): Record<string, Value> {
    const names = Object.keys(this.options.parameters);
    return Object.fromEntries(
      names.map((name: string, index: number): [string, Value] => [name, values[index]]),
    );
  }
}
