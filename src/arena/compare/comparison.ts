import { Conduct, type ConductReport } from "../conduct.js";
import type { Contender } from "../contender.js";
import type { GameRecord } from "../results/format.js";
import type { Fixture, Stage } from "../run.js";
import { placesOf } from "../statistics/placings.js";
import { type Hypotheses, type SprtState, sprt } from "../statistics/sprt.js";
import { eloOf, estimate, scoreOf } from "../statistics/tally.js";
import { duelIn, Schedule } from "./schedule.js";
import type { WorstLosses } from "./worst-losses.js";

export interface ComparisonOptions {
  readonly stage: number;
  readonly seed: number;
  /** The bot under test, its rival, and then the field. */
  readonly bots: readonly Contender[];
  /** How many of `bots`, at their end, are opponents for the first two to meet in place of each other. */
  readonly opponents?: number;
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

/** How both bots did against one opponent. */
export interface OpponentSummary {
  readonly name: string;
  /** Of each bot. */
  readonly games: number;
  readonly scores: readonly [first: number, second: number];
  /** The 95% interval of the first score less the second. */
  readonly leadInterval: readonly [low: number, high: number];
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
  readonly against: readonly OpponentSummary[];
}

/** Rounds as samples: a half, plus half of the first bot's lead in points. */
class Rounds {
  readonly tally: Map<number, number> = new Map();
  readonly points: [number, number] = [0, 0];
  pairs: number = 0;

  add(pairs: readonly (readonly [number, number])[]): void {
    let lead = 0;
    for (const [first, second] of pairs) {
      this.points[0] += first;
      this.points[1] += second;
      lead += first - second;
    }
    this.pairs += pairs.length;
    const sample = (pairs.length + lead) / (2 * pairs.length);
    this.tally.set(sample, (this.tally.get(sample) ?? 0) + 1);
  }
}

/** Two bots, and perhaps a field, on the same seeds from every seat. */
export class Comparison implements Stage {
  readonly number: number;
  readonly games: number;
  isDecided: boolean = false;
  private readonly options: ComparisonOptions;
  private readonly schedule: Schedule;
  private readonly rounds: Rounds = new Rounds();
  private readonly byOpponent: readonly Rounds[];
  private readonly conduct: readonly Conduct[];
  /** Pairs in which the first bot did worse, the same and better. */
  private readonly counts: number[] = [0, 0, 0];
  private readonly round: GameRecord[] = [];

  constructor(options: ComparisonOptions) {
    this.options = options;
    this.number = options.stage;
    this.games = options.games;
    this.schedule = new Schedule(options.bots.length, options.opponents);
    this.byOpponent = Array.from({ length: this.schedule.opponents }, (): Rounds => new Rounds());
    this.conduct = options.bots.map((): Conduct => new Conduct());
  }

  fixture(index: number): Fixture {
    const { seed, stage, bots, losses, study } = this.options;
    const seating = this.schedule.seatingOf(seed, stage, index);
    const duel = duelIn(seating.lineup);
    const replay = duel && losses?.needsRecording ? { loser: duel.own, winner: duel.rival } : undefined;
    return { ...seating, bots, replay, ...study?.wishesFor(index, seating.lineup) };
  }

  absorb(record: GameRecord, replay?: Uint8Array): void {
    const { losses, study } = this.options;
    losses?.consider(record, replay);
    study?.consider(record, replay);
    if (this.round.push(record) < this.schedule.gamesPerRound) return;
    const games = this.round.splice(0);
    const pairs = this.schedule.pairsIn(games);
    for (const game of games) this.noteConduct(game);
    for (const [first, second] of pairs) this.counts[1 + Math.sign(first - second)]++;
    this.rounds.add(pairs);
    this.byOpponent[Math.max(...record.lineup) - this.schedule.seats]?.add(pairs);
    this.isDecided = Boolean(this.test()?.accepted);
  }

  status(): string {
    const [losses, draws, wins] = this.counts;
    const test = this.test();
    return `+${wins} =${draws} -${losses}${test ? `, LLR ${test.llr.toFixed(2)}` : ""}`;
  }

  summary(): ComparisonSummary {
    const { bots } = this.options;
    const { seats, gamesPerRound } = this.schedule;
    const [losses, draws, wins] = this.counts;
    const seeds = this.rounds.pairs / seats;
    const estimated = estimate(this.rounds.tally);
    const [score, low, high] = [estimated.score, estimated.low, estimated.high].map((sample) =>
      this.schedule.scoreFor(sample),
    );
    return {
      games: seeds * gamesPerRound,
      seeds,
      wins,
      draws,
      losses,
      score,
      scoreInterval: [low, high],
      elo: eloOf(score),
      eloInterval: [eloOf(low), eloOf(high)],
      sprt: this.test(),
      bots: bots.map(
        ({ name }: Contender, bot: number): BotSummary => ({ name, ...this.conduct[bot].report() }),
      ),
      against: this.byOpponent.map(({ tally, points, pairs }: Rounds, at: number): OpponentSummary => {
        const lead = estimate(tally);
        return {
          name: bots[seats + at].name,
          games: pairs,
          scores: [points[0] / (pairs || 1), points[1] / (pairs || 1)],
          leadInterval: [2 * lead.low - 1, 2 * lead.high - 1],
        };
      }),
    };
  }

  private test(): SprtState | null {
    const { sprt: hypotheses } = this.options;
    if (hypotheses === undefined) return null;
    if (this.schedule.opponents === 0) return sprt(this.rounds.tally, hypotheses);
    const [elo0, elo1] = [hypotheses.elo0, hypotheses.elo1].map((elo) => eloOf((scoreOf(elo) + 0.5) / 2));
    return { ...sprt(this.rounds.tally, { ...hypotheses, elo0, elo1 }), ...hypotheses };
  }

  private noteConduct(record: GameRecord): void {
    const places = placesOf(record.seats);
    for (const [seat, bot] of record.lineup.entries()) {
      this.conduct[bot].add(record.seed, seat, record.seats[seat], places[seat]);
    }
  }
}
