import { distance, type Point, type Ship } from "halyard/halite2";
import type { ChampionTurn } from "../parameters.js";
import { SAME_MOVE } from "./features.js";
import type { SeenMove } from "./forecaster.js";

export const MOST_LEVELS = 3;

/** A velocity for each of a player's ships, by id. */
export type Plan = ReadonlyMap<number, Point>;

/**
 * The plans guessed in this turn for each player at each level, and how far each level is trusted. A player's moves are
 * taken for a mixture of the opponent model and the levels, whose shares are learned by online EM.
 */
export class Guesses {
  /** By player, and then by level. */
  private plans: Plan[][][] = [];
  /** By player: how many of its moves the opponent model has explained, and then each level. */
  private readonly credits: number[][];

  constructor({ playerCount, parameters: { guessTrust, trustMoves } }: ChampionTurn) {
    const forLevels = new Array<number>(MOST_LEVELS).fill(trustMoves * guessTrust);
    this.credits = Array.from({ length: playerCount }, () => [trustMoves * (1 - guessTrust), ...forLevels]);
  }

  /** Call once at the start of each turn. */
  observe(seen: readonly SeenMove[]): void {
    for (const { ship, velocity, probability } of seen) {
      const credits = this.credits[ship.owner];
      const foresaw = (plan: Plan): boolean => distance(plan.get(ship.id) as Point, velocity) < SAME_MOVE;
      const likelihoods = this.plans[ship.owner].map((plans) => plans.filter(foresaw).length / plans.length);
      if (likelihoods.length === 0) continue;
      const posteriors = [probability, ...likelihoods].map(
        (likelihood, source) => likelihood * credits[source],
      );
      const total = sumOf(posteriors);
      if (total > 0)
        for (const [source, posterior] of posteriors.entries()) credits[source] += posterior / total;
    }
    this.clear();
  }

  clear(): void {
    this.plans = this.credits.map(() => []);
  }

  /** The next level's. */
  add(player: number, plans: Plan[]): void {
    this.plans[player].push(plans);
  }

  /** The ship's velocities in the replies, of `count`, that its owner's plans have earned. */
  sample(turn: ChampionTurn, ship: Ship, count: number): Point[] {
    const levels = this.plans[ship.owner];
    const credits = this.credits[ship.owner].slice(0, 1 + levels.length);
    const total = Math.max(sumOf(credits), sumOf(credits.slice(1)) / turn.parameters.mostGuessed);
    return levels.flatMap((plans: Plan[], level: number): Point[] =>
      Array.from(
        { length: Math.floor((count * credits[1 + level]) / total) },
        (_: unknown, index: number): Point => plans[index % plans.length].get(ship.id) as Point,
      ),
    );
  }
}

function sumOf(values: readonly number[]): number {
  return values.reduce((sum: number, value: number): number => sum + value, 0);
}
