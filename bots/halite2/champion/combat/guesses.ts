import { type GuessesOf, Mixture } from "halyard";
import { distance, type Point, type Ship } from "halyard/halite2";
import type { ChampionTurn } from "../parameters.js";
import { SAME_MOVE } from "./features.js";
import type { SeenMove } from "./forecaster.js";

export const MOST_LEVELS = 3;

/** A velocity for each of a player's ships, by id. */
export type Plan = ReadonlyMap<number, Point>;

/** The plans guessed in this turn, and how far they are trusted beside the opponent model. */
export class Guesses {
  /** A player's plans at each level. */
  plansOf: GuessesOf<readonly Plan[]> = () => [];
  /** By player: of the opponent model, and then each level. */
  private readonly mixtures: Mixture[];

  constructor({ playerCount, parameters: { guessTrust, trustMoves } }: ChampionTurn) {
    const forLevels = new Array<number>(MOST_LEVELS).fill(trustMoves * guessTrust);
    const credits = [trustMoves * (1 - guessTrust), ...forLevels];
    this.mixtures = Array.from({ length: playerCount }, () => new Mixture(credits));
  }

  /** Call once at the start of each turn. */
  observe(seen: readonly SeenMove[]): void {
    for (const { ship, velocity, probability } of seen) {
      const foresaw = (plan: Plan): boolean => distance(plan.get(ship.id) as Point, velocity) < SAME_MOVE;
      const likelihoods = this.plansOf(ship.owner).map(
        (plans) => plans.filter(foresaw).length / plans.length,
      );
      if (likelihoods.length > 0) this.mixtures[ship.owner].learn([probability, ...likelihoods]);
    }
    this.plansOf = () => [];
  }

  /** The ship's velocities in the replies, of `count`, that its owner's plans have earned. */
  sample(turn: ChampionTurn, ship: Ship, count: number): Point[] {
    const levels = this.plansOf(ship.owner);
    if (levels.length === 0) return [];
    const [modelShare, ...shares] = this.mixtures[ship.owner].shares(1 + levels.length);
    const scale = Math.min(turn.parameters.mostGuessed / (1 - modelShare), 1);
    return levels.flatMap((plans: readonly Plan[], level: number): Point[] =>
      Array.from(
        { length: Math.floor(count * shares[level] * scale) },
        (_: unknown, index: number): Point => plans[index % plans.length].get(ship.id) as Point,
      ),
    );
  }
}
