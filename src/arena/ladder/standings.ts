import { ordinal, type Rating, rate, rating } from "openskill";
import { Conduct, type ConductReport } from "../conduct.js";
import type { GameRecord } from "../results/format.js";
import { placesOf } from "../statistics/placings.js";

export interface HeadToHead {
  readonly opponent: string;
  readonly wins: number;
  readonly draws: number;
  readonly losses: number;
}

export interface LadderRow extends ConductReport {
  readonly name: string;
  /** `mu` less three times `sigma`: a skill that the bot is very likely to have. */
  readonly rating: number;
  readonly mu: number;
  readonly sigma: number;
  /** Against each bot that it has met, in the order of the table. */
  readonly headToHead: readonly HeadToHead[];
}

interface Entry {
  readonly name: string;
  skill: Rating;
  readonly conduct: Conduct;
  /** By opponent. */
  readonly wins: number[];
  readonly meetings: number[];
}

/** Ratings and head-to-head results. They depend on the order in which games are added. */
export class Standings {
  games: number = 0;
  private readonly entries: readonly Entry[];

  constructor(names: readonly string[]) {
    const zeros = (): number[] => names.map((): number => 0);
    this.entries = names.map(
      (name: string): Entry => ({
        name,
        skill: rating(),
        conduct: new Conduct(),
        wins: zeros(),
        meetings: zeros(),
      }),
    );
  }

  add({ seed, lineup, seats }: GameRecord): void {
    const places = placesOf(seats);
    const teams = lineup.map((bot: number): Rating[] => [this.entries[bot].skill]);
    // A bot never changes, so its skill does not drift.
    const rated = rate(teams, { rank: places, tau: 0 });
    for (const [seat, bot] of lineup.entries()) {
      const entry = this.entries[bot];
      entry.skill = rated[seat][0];
      entry.conduct.add(seed, seat, seats[seat], places[seat]);
      for (const [rivalSeat, rival] of lineup.entries()) {
        entry.meetings[rival]++;
        if (places[seat] < places[rivalSeat]) entry.wins[rival]++;
      }
    }
    this.games++;
  }

  /** A copy of how many games each pair has shared. The diagonal is each bot's own games. */
  meetings(): number[][] {
    return this.entries.map(({ meetings }: Entry): number[] => [...meetings]);
  }

  /** Best first. */
  rows(): LadderRow[] {
    const ratingOf = (bot: number): number => ordinal(this.entries[bot].skill);
    const order = [...this.entries.keys()].sort(
      (one: number, other: number): number => ratingOf(other) - ratingOf(one),
    );
    return order.map((bot: number): LadderRow => {
      const { name, skill, conduct, meetings } = this.entries[bot];
      const headToHead = order
        .filter((rival: number): boolean => rival !== bot && meetings[rival] > 0)
        .map((rival: number): HeadToHead => this.between(bot, rival));
      return {
        name,
        rating: ratingOf(bot),
        mu: skill.mu,
        sigma: skill.sigma,
        ...conduct.report(),
        headToHead,
      };
    });
  }

  private between(bot: number, rival: number): HeadToHead {
    const wins = this.entries[bot].wins[rival];
    const losses = this.entries[rival].wins[bot];
    const draws = this.entries[bot].meetings[rival] - wins - losses;
    return { opponent: this.entries[rival].name, wins, draws, losses };
  }
}
