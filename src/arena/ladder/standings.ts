import { Conduct, type ConductReport } from "../conduct.js";
import type { GameRecord } from "../results/format.js";
import { placesOf } from "../statistics/placings.js";
import { Ratings } from "../statistics/ratings.js";
import { Repeats } from "../statistics/repeats.js";
import { scoreOf } from "../statistics/tally.js";

export interface HeadToHead {
  readonly opponent: string;
  readonly wins: number;
  readonly draws: number;
  readonly losses: number;
}

export interface LadderRow extends ConductReport {
  readonly name: string;
  /** The best estimate of its strength, in Elo above the ladder's mean. */
  readonly rating: number;
  /** 95%. */
  readonly ratingInterval: readonly [number, number];
  /** The mean and standard deviation of that estimate. */
  readonly mu: number;
  readonly sigma: number;
  readonly retired: boolean;
  /** Ejected before the first turn of each of its games. */
  readonly neverStarted: boolean;
  /** Against each bot that it has met, in the order of the table. */
  readonly headToHead: readonly HeadToHead[];
}

interface Entry {
  readonly name: string;
  readonly conduct: Conduct;
  hasStarted: boolean;
  /** By opponent. */
  readonly wins: number[];
  readonly meetings: number[];
}

interface Fit {
  readonly ratings: Ratings;
  /** What its errors are multiplied by, since a round's games are not independent. */
  readonly widening: number;
}

const ERRORS_IN_95_PERCENT = 1.959964;

/** Ratings and head-to-head results. They rest on totals, so the order of the games does not matter. */
export class Standings {
  games: number = 0;
  private readonly seats: number;
  private readonly entries: Entry[] = [];
  private readonly repeats: Repeats = new Repeats();
  private latestFit: Fit | null = null;

  constructor(seats: number) {
    this.seats = seats;
  }

  /** The bot takes the next number. */
  addBot(name: string): void {
    const zeros = (): number[] => this.entries.map(() => 0);
    this.entries.push({ name, conduct: new Conduct(), hasStarted: false, wins: zeros(), meetings: zeros() });
    for (const { wins, meetings } of this.entries) {
      wins.push(0);
      meetings.push(0);
    }
    this.latestFit = null;
  }

  add({ seed, lineup, seats }: GameRecord): void {
    const places = placesOf(seats);
    for (const [seat, bot] of lineup.entries()) {
      const entry = this.entries[bot];
      entry.conduct.add(seed, seat, seats[seat], places[seat]);
      entry.hasStarted ||= seats[seat].ejected === null || seats[seat].turns > 0;
      for (const [rivalSeat, rival] of lineup.entries()) {
        entry.meetings[rival]++;
        if (places[seat] < places[rivalSeat]) entry.wins[rival]++;
      }
    }
    this.repeats.add(seed, lineup, places);
    this.games++;
    this.latestFit = null;
  }

  gamesOf(bot: number): number {
    return this.entries[bot].meetings[bot];
  }

  neverStarted(bot: number): boolean {
    return this.gamesOf(bot) > 0 && !this.entries[bot].hasStarted;
  }

  /** A copy of how many games each pair has shared. The diagonal is each bot's own games. */
  meetings(): number[][] {
    return this.entries.map(({ meetings }: Entry): number[] => [...meetings]);
  }

  /** By how many standard errors `bot` is ahead of `rival`. */
  lead(bot: number, rival: number): number {
    const { ratings, widening } = this.fit();
    return ratings.lead(bot, rival) / widening;
  }

  errorOf(bot: number): number {
    const { ratings, widening } = this.fit();
    return ratings.errorOf(bot) * widening;
  }

  /** Best first. */
  rows(retired: ReadonlySet<number>): LadderRow[] {
    const bots = [...this.entries.keys()];
    const { ratings, widening } = this.fit();
    // Forfeits place the bot that gave them, and nobody else.
    const withForfeits = bots.some((bot) => this.neverStarted(bot)) ? this.rate(() => true) : ratings;
    const ratingsOf = (bot: number): Ratings => (this.neverStarted(bot) ? withForfeits : ratings);
    const order = bots.sort((one, other) => ratingsOf(other).eloOf(other) - ratingsOf(one).eloOf(one));
    return order.map((bot: number): LadderRow => {
      const { name, conduct, meetings } = this.entries[bot];
      const mu = ratingsOf(bot).eloOf(bot);
      const sigma = ratingsOf(bot).errorOf(bot) * widening;
      return {
        name,
        rating: mu,
        ratingInterval: [mu - ERRORS_IN_95_PERCENT * sigma, mu + ERRORS_IN_95_PERCENT * sigma],
        mu,
        sigma,
        retired: retired.has(bot),
        neverStarted: this.neverStarted(bot),
        ...conduct.report(),
        headToHead: order
          .filter((rival) => rival !== bot && meetings[rival] > 0)
          .map((rival) => this.between(bot, rival)),
      };
    });
  }

  private fit(): Fit {
    if (this.latestFit !== null) return this.latestFit;
    const counts = (bot: number, rival: number): boolean =>
      this.entries[bot].hasStarted && this.entries[rival].hasStarted;
    const ratings = this.rate(counts);
    const correlation = this.repeats.correlation((bot, rival) =>
      counts(bot, rival) ? scoreOf(ratings.eloOf(bot) - ratings.eloOf(rival)) : 0,
    );
    this.latestFit = { ratings, widening: Math.sqrt(1 + (this.seats - 1) * correlation) };
    return this.latestFit;
  }

  private rate(counts: (bot: number, rival: number) => boolean): Ratings {
    // A place among equals varies (seats + 1) / 3 times as much as that many separate duels would.
    const weight = 3 / (this.seats + 1);
    const pointsOf = (bot: number, rival: number): number => {
      if (!counts(bot, rival)) return 0;
      const { wins, draws } = this.between(bot, rival);
      return weight * (wins + draws / 2);
    };
    const bots = [...this.entries.keys()];
    return new Ratings(bots.map((bot) => bots.map((rival) => pointsOf(bot, rival))));
  }

  private between(bot: number, rival: number): HeadToHead {
    const wins = this.entries[bot].wins[rival];
    const losses = this.entries[rival].wins[bot];
    const draws = this.entries[bot].meetings[rival] - wins - losses;
    return { opponent: this.entries[rival].name, wins, draws, losses };
  }
}
