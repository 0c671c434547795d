import type { Duel } from "../losses/course.js";
import type { GameRecord } from "../results/format.js";
import { type Seating, seatingOf } from "../rounds.js";
import { placesOf } from "../statistics/placings.js";
import { byResult, type Scoring } from "../statistics/scoring.js";

/**
 * Who sits where when bot 0 is measured against bot 1. They meet each other; or, with `opponents`, each meets
 * one of those on the round's seed, from the same seats. The field comes next in the list, and the opponents last.
 */
export class Schedule {
  readonly opponents: number;
  readonly seats: number;
  readonly gamesPerRound: number;

  constructor(bots: number, opponents: number = 0) {
    this.opponents = opponents;
    this.seats = bots - opponents;
    this.gamesPerRound = opponents === 0 ? this.seats : 2 * this.seats;
  }

  seatingOf(runSeed: number, stage: number, index: number): Seating {
    const { seats, opponents, gamesPerRound } = this;
    const table = Array.from({ length: seats }, (_: unknown, bot: number): number => bot);
    if (opponents === 0) return seatingOf(runSeed, stage, index, table);
    const round = Math.floor(index / gamesPerRound);
    table[0] = Math.floor(index / seats) % 2;
    table[1] = seats + (round % opponents);
    return seatingOf(runSeed, stage, round * seats + (index % seats), table);
  }

  /** For each seat of a whole round, what bot 0 and bot 1 took. */
  pairsIn(round: readonly GameRecord[], scoring: Scoring = byResult): (readonly [number, number])[] {
    if (this.opponents === 0) {
      return round
        .map(({ seats, lineup }: GameRecord): number => scoring(seats, lineup.indexOf(0), lineup.indexOf(1)))
        .map((points: number) => [points, 1 - points]);
    }
    return round
      .slice(0, this.seats)
      .map((game: GameRecord, at: number) => [
        shareBeaten(game, 0, scoring),
        shareBeaten(round[at + this.seats], 1, scoring),
      ]);
  }

  /** A bot that scores 55% against another leads it by 10 points in their games, but by 5 against a third. */
  scoreFor(sample: number): number {
    return this.opponents === 0 ? sample : Math.min(Math.max(2 * sample - 0.5, 0), 1);
  }
}

/** The seats of bot 0 and of the bot that it is there to beat. Null if it does not play. */
export function duelIn(lineup: readonly number[]): Duel | null {
  const rival = lineup.includes(1) ? 1 : Math.max(...lineup);
  return lineup.includes(0) ? { own: lineup.indexOf(0), rival: lineup.indexOf(rival) } : null;
}

/** How many places bot 0 ended behind that bot. */
export function deficitIn({ seats, lineup }: GameRecord): number {
  const duel = duelIn(lineup);
  const places = placesOf(seats);
  return duel === null ? 0 : places[duel.own] - places[duel.rival];
}

/** Of all the other seats, so that with a field it follows the rank. */
function shareBeaten({ seats, lineup }: GameRecord, bot: number, scoring: Scoring): number {
  const own = lineup.indexOf(bot);
  const rivals = [...seats.keys()].filter((seat: number): boolean => seat !== own);
  return (
    rivals.reduce((sum: number, rival: number): number => sum + scoring(seats, own, rival), 0) / rivals.length
  );
}
