import type { OnlineLearning } from "../core/forecast.js";
import { ChoiceModel, scoresOf, softmax } from "../search/choice-model.js";
import type { Course, Example } from "./examples.js";
import { logLossOf } from "./train.js";

/** Means over moves. Losses are in nats. */
export interface Score {
  readonly logLoss: number;
  /** How often the likeliest move was the one made. Moves that tie share the credit. */
  readonly accuracy: number;
  /** With the bot's online learning, which starts afresh for each opponent in each game. */
  readonly onlineLogLoss: number;
}

export interface Scores {
  readonly moves: number;
  /** With every weight at 0. */
  readonly uniform: Score;
  /** With the weights that the bot has now. */
  readonly current: Score;
  readonly fitted: Score;
}

export interface PlayerScores extends Scores {
  readonly name: string;
}

type Sums = { -readonly [Name in keyof Score]: number };

interface Tally {
  readonly name: string;
  readonly moves: number;
  /** In the order of `Scorer.priors`. */
  readonly sums: readonly Sums[];
}

/** Measures no weights, the bot's and the fitted ones on the same moves. */
export class Scorer {
  private readonly priors: readonly ArrayLike<number>[];
  private readonly online: OnlineLearning;
  private readonly tallies: Tally[] = [];

  constructor(current: ArrayLike<number>, fitted: ArrayLike<number>, online: OnlineLearning) {
    this.priors = [new Float64Array(fitted.length), current, fitted];
    this.online = online;
  }

  add({ player, turns }: Course): void {
    const examples = turns.flat();
    if (examples.length === 0) return;
    this.tallies.push({
      name: player,
      moves: examples.length,
      sums: this.priors.map((prior) => measure(turns, prior, this.online)),
    });
  }

  /** Null without any move. */
  scores(): (Scores & { readonly players: PlayerScores[] }) | null {
    const { tallies } = this;
    if (tallies.length === 0) return null;
    const players = [...new Set(tallies.map(({ name }) => name))].map((name) => ({
      name,
      ...meansOf(tallies.filter((tally) => tally.name === name)),
    }));
    return { ...meansOf(tallies), players };
  }
}

function measure(turns: readonly Example[][], prior: ArrayLike<number>, online: OnlineLearning): Sums {
  const sums = { logLoss: 0, accuracy: 0, onlineLogLoss: 0 };
  const learner = new ChoiceModel(prior, online);
  for (const examples of turns) {
    for (const { rows, taken } of examples) {
      const probabilities = softmax(scoresOf(prior, rows));
      const highest = Math.max(...probabilities);
      const ties = probabilities.filter((probability) => probability === highest).length;
      sums.logLoss += logLossOf(probabilities[taken]);
      if (probabilities[taken] === highest) sums.accuracy += 1 / ties;
      sums.onlineLogLoss += logLossOf(softmax(scoresOf(learner.weights, rows))[taken]);
    }
    // A turn's moves are made at once, so none can teach the forecast of another.
    for (const { rows, taken } of examples) learner.learn(rows, taken);
  }
  return sums;
}

function meansOf(tallies: readonly Tally[]): Scores {
  const total = sumOf(tallies, ({ moves }) => moves);
  const [uniform, current, fitted] = tallies[0].sums.map((_, prior): Score => {
    const mean = (name: keyof Score): number => sumOf(tallies, ({ sums }) => sums[prior][name]) / total;
    return { logLoss: mean("logLoss"), accuracy: mean("accuracy"), onlineLogLoss: mean("onlineLogLoss") };
  });
  return { moves: total, uniform, current, fitted };
}

function sumOf<Item>(items: readonly Item[], amountOf: (item: Item) => number): number {
  return items.reduce((sum, item) => sum + amountOf(item), 0);
}
