import { type Board, STEPS } from "../board.js";
import type { ChampionTurn } from "../parameters.js";
import { Hindsight } from "./hindsight.js";
import { Outlook, SIGHT } from "./outlook.js";
import { firstGuess, TRAITS_PER_MOVE, traitsOf, WEIGHT_COUNT } from "./traits.js";

// A piece's move teaches in proportion to its strength, at first, and then levels off.
const LEAST_LESSON = 5;
const HALF_LESSON = 40;

interface Habits {
  readonly weights: Float64Array;
  /** The sum of each weight's squared gradients, which slows it as it settles. */
  readonly wear: Float64Array;
}

interface Forecast {
  readonly square: number;
  readonly strength: number;
  readonly chances: readonly number[];
  readonly habits: Habits;
  readonly traits: readonly number[];
}

/** Learns, during the game, how likely each opponent is to make each move. */
export class Forecaster {
  private readonly habits: Map<number, Habits> = new Map();
  private forecasts: Forecast[] = [];
  private hindsight: Hindsight | null = null;

  /** A table of moves, for `turn.fight`. */
  forecast({ parameters }: ChampionTurn, board: Board): Float64Array {
    this.learn(board, parameters.learningRate);
    const odds = new Float64Array(board.area * STEPS);
    const outlook = new Outlook(board);
    const ranges = board.depthsFrom(board.mine, SIGHT, (): boolean => true);
    for (let square = 0; square < board.area; square++) {
      if (!board.isEnemy(square) || ranges[square] > SIGHT) continue;
      const habits = this.habitsOf(board.owners[square]);
      const traits = traitsOf(outlook, square);
      const scores = scoresOf(habits, traits);
      this.forecasts.push({
        square,
        strength: board.strengths[square],
        habits,
        traits,
        chances: softmax(scores, 1),
      });
      odds.set(softmax(scores, parameters.sharpness), square * STEPS);
    }
    return odds;
  }

  /** Call once the orders are final. */
  remember(turn: ChampionTurn, board: Board): void {
    this.hindsight = this.forecasts.length > 0 ? new Hindsight(turn, board) : null;
  }

  private habitsOf(owner: number): Habits {
    const habits = this.habits.get(owner) ?? {
      weights: firstGuess(),
      wear: new Float64Array(WEIGHT_COUNT).fill(1),
    };
    this.habits.set(owner, habits);
    return habits;
  }

  private learn(board: Board, rate: number): void {
    const { forecasts, hindsight } = this;
    this.forecasts = [];
    this.hindsight = null;
    if (hindsight === null) return;
    for (const { square, strength, habits, traits, chances } of forecasts) {
      const beliefs = normalised(
        chances.map((chance: number, step: number): number => chance * hindsight.fit(board, square, step)),
      );
      const importance = (strength + LEAST_LESSON) / (strength + HALF_LESSON);
      for (let step = 0; step < STEPS; step++) {
        const gradient = importance * (beliefs[step] - chances[step]);
        for (let trait = 0; trait < TRAITS_PER_MOVE; trait++) {
          const place = traits[step * TRAITS_PER_MOVE + trait];
          habits.wear[place] += gradient * gradient;
          habits.weights[place] += (rate * gradient) / Math.sqrt(habits.wear[place]);
        }
      }
    }
  }
}

function scoresOf({ weights }: Habits, traits: readonly number[]): number[] {
  const scores = [0, 0, 0, 0, 0];
  for (let index = 0; index < traits.length; index++) {
    scores[Math.floor(index / TRAITS_PER_MOVE)] += weights[traits[index]];
  }
  return scores;
}

function softmax(scores: readonly number[], sharpness: number): number[] {
  const highest = Math.max(...scores);
  return normalised(scores.map((score: number): number => Math.exp(sharpness * (score - highest))));
}

function normalised(shares: readonly number[]): number[] {
  const total = shares.reduce((sum: number, share: number): number => sum + share, 0);
  return shares.map((share: number): number => share / total);
}
