import type { ParameterTable, ParameterValues } from "../../core/parameters.js";
import { pointsIn } from "../compare/comparison.js";
import type { Contender } from "../contender.js";
import type { GameRecord } from "../results/format.js";
import { seatingOf } from "../rounds.js";
import type { Fixture, Stage } from "../run.js";
import { Spsa } from "../statistics/spsa.js";

export interface TuningOptions {
  readonly seed: number;
  readonly bot: Contender;
  readonly field: readonly Contender[];
  /** Those that may move, with the values to start from. */
  readonly parameters: ParameterTable;
  /** A whole number of rounds. */
  readonly games: number;
  readonly window: number;
}

export function withValues(bot: Contender, name: string, values: ParameterValues): Contender {
  const { source } = bot;
  if (source.kind === "command") return bot;
  return { ...bot, name, source: { ...source, parameters: { ...source.parameters, ...values } } };
}

/** Each round is one step of SPSA: the bot nudged one way against the bot nudged the other. */
export class Tuning implements Stage {
  readonly number: number = 0;
  readonly games: number;
  private readonly options: TuningOptions;
  private readonly seats: number;
  private readonly spsa: Spsa;
  private points: number = 0;

  constructor(options: TuningOptions) {
    const { seed, games, window, field } = options;
    this.options = options;
    this.games = games;
    this.seats = 2 + field.length;
    this.spsa = new Spsa({
      parameters: Object.values(options.parameters),
      steps: games / this.seats,
      window,
      seed,
    });
  }

  fixture(index: number): Fixture | null {
    const { seed, bot, field } = this.options;
    const probes = this.spsa.probes(Math.floor(index / this.seats));
    if (probes === null) return null;
    const rivals = probes.map((probe: number[]): Contender => withValues(bot, bot.name, this.named(probe)));
    const bots = [...rivals, ...field];
    return { ...seatingOf(seed, this.number, index, [...bots.keys()]), bots };
  }

  absorb(record: GameRecord): void {
    this.points += pointsIn(record);
    if ((record.index + 1) % this.seats !== 0) return;
    this.spsa.advance(this.points / this.seats);
    this.points = 0;
  }

  status(): string {
    return Object.entries(this.values())
      .map(([name, value]: [string, number]): string => `${name}=${value}`)
      .join(" ");
  }

  values(): ParameterValues {
    return this.named(this.spsa.values());
  }

  private named(values: readonly number[]): ParameterValues {
    const names = Object.keys(this.options.parameters);
    return Object.fromEntries(
      names.map((name: string, index: number): [string, number] => [name, values[index]]),
    );
  }
}
