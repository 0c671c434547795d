import { Conduct, type ConductReport } from "../conduct.js";
import type { Contender } from "../contender.js";
import type { GameRecord } from "../results/format.js";
import { seatingOf } from "../rounds.js";
import type { Fixture, Stage } from "../run.js";
import { placesOf, pointsAgainst } from "../statistics/placings.js";
import { type Hypotheses, type SprtState, sprt } from "../statistics/sprt.js";
import { eloOf, estimate } from "../statistics/tally.js";
import type { WorstLosses } from "./worst-losses.js";

export interface ComparisonOptions {
  readonly stage: number;
  readonly seed: number;
  /** The bot under test, its rival, and then the field. */
  readonly bots: readonly Contender[];
  /** A whole number of rounds. */
  readonly games: number;
  readonly sprt?: Hypotheses;
  readonly losses?: WorstLosses;
  readonly study?: Study;
}

/** Something that follows the games, and asks more of them than their results. */
export interface Study {
  wishesFor(index: number, lineup: readonly number[]): Pick<Fixture, "course" | "replay">;
  consider(record: GameRecord, replay?: Uint8Array): void;
}

export interface BotSummary extends ConductReport {
  readonly name: string;
}

/** From the first bot's side, over whole rounds. An Elo that is infinite is null in JSON. */
export interface ComparisonSummary {
  readonly games: number;
  readonly seeds: number;
  readonly wins: number;
  readonly draws: number;
  readonly losses: number;
  readonly score: number;
  readonly scoreInterval: readonly [low: number, high: number];
  readonly elo: number;
  readonly eloInterval: readonly [low: number, high: number];
  readonly sprt: SprtState | null;
  readonly bots: readonly BotSummary[];
}

/** What the first bot took from the second in this game: 1, a half or 0. */
export function pointsIn({ seats, lineup }: GameRecord): number {
  const places = placesOf(seats);
  return pointsAgainst(places[lineup.indexOf(0)], places[lineup.indexOf(1)]);
}

/** Two bots, and perhaps a field, on the same seeds from every seat. */
export class Comparison implements Stage {
  readonly number: number;
  readonly games: number;
  isDecided: boolean = false;
  private readonly options: ComparisonOptions;
  private readonly tally: Map<number, number> = new Map();
  private readonly conduct: readonly Conduct[];
  /** Games by twice the first bot's points: lost, drawn and won. */
  private readonly counts: number[] = [0, 0, 0];
  private readonly round: GameRecord[] = [];

  constructor(options: ComparisonOptions) {
    this.options = options;
    this.number = options.stage;
    this.games = options.games;
    this.conduct = options.bots.map((): Conduct => new Conduct());
  }

  fixture(index: number): Fixture {
    const { seed, stage, bots, losses, study } = this.options;
    const seating = seatingOf(seed, stage, index, [...bots.keys()]);
    const wish = { loser: seating.lineup.indexOf(0), winner: seating.lineup.indexOf(1) };
    return {
      ...seating,
      bots,
      replay: losses?.needsRecording ? wish : undefined,
      ...study?.wishesFor(index, seating.lineup),
    };
  }

  absorb(record: GameRecord, replay?: Uint8Array): void {
    const { bots, losses, sprt: hypotheses } = this.options;
    losses?.consider(record, replay);
    this.options.study?.consider(record, replay);
    if (this.round.push(record) < bots.length) return;
    let points = 0;
    for (const game of this.round.splice(0)) points += this.count(game);
    const sample = points / bots.length;
    this.tally.set(sample, (this.tally.get(sample) ?? 0) + 1);
    this.isDecided = hypotheses !== undefined && sprt(this.tally, hypotheses).accepted !== null;
  }

  status(): string {
    const [losses, draws, wins] = this.counts;
    const llr = this.options.sprt ? `, LLR ${sprt(this.tally, this.options.sprt).llr.toFixed(2)}` : "";
    return `+${wins} =${draws} -${losses}${llr}`;
  }

  summary(): ComparisonSummary {
    const { bots, sprt: hypotheses } = this.options;
    const [losses, draws, wins] = this.counts;
    const games = wins + draws + losses;
    const { score, low, high } = estimate(this.tally);
    return {
      games,
      seeds: games / bots.length,
      wins,
      draws,
      losses,
      score,
      scoreInterval: [low, high],
      elo: eloOf(score),
      eloInterval: [eloOf(low), eloOf(high)],
      sprt: hypotheses ? sprt(this.tally, hypotheses) : null,
      bots: bots.map(
        ({ name }: Contender, bot: number): BotSummary => ({ name, ...this.conduct[bot].report() }),
      ),
    };
  }

  private count(record: GameRecord): number {
    const places = placesOf(record.seats);
    for (const [seat, bot] of record.lineup.entries()) {
      this.conduct[bot].add(record.seed, seat, record.seats[seat], places[seat]);
    }
    const points = pointsIn(record);
    this.counts[2 * points]++;
    return points;
  }
}
