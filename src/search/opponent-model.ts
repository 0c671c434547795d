import type { Point } from "../core/annotations.js";
import type { FeatureRows, OnlineLearning } from "../core/forecast.js";
import type { Tools } from "../core/tools.js";
import { ChoiceModel, scoresOf, softmax } from "./choice-model.js";
import type { MoveModel } from "./move-model.js";

/** A ship, a square or an ant. */
export interface OwnedUnit extends Point {
  readonly owner: number;
}

/** One game's forecasts. Each opponent starts with the move model's weights, and then has its own. */
export class OpponentModel<Move extends Point, Unit extends OwnedUnit = OwnedUnit> {
  private readonly model: MoveModel<Move, Unit>;
  private readonly online: OnlineLearning;
  private readonly byOwner: Map<number, ChoiceModel> = new Map();

  constructor(model: MoveModel<Move, NoInfer<Unit>>, online: OnlineLearning = { learningRate: 0 }) {
    const { learningRate, optimiser = "adagrad", initialAccumulator = 1 } = online;
    checkAmount("learningRate", learningRate);
    if (!(initialAccumulator > 0))
      throw new RangeError(`initialAccumulator must be above 0, not ${initialAccumulator}`);
    if (optimiser !== "adagrad" && optimiser !== "sgd")
      throw new RangeError(`the optimiser is "adagrad" or "sgd", not ${optimiser}`);
    this.model = model;
    this.online = online;
  }

  /** Each move's `x` and `y` say where it ends. */
  forecast(turn: Pick<Tools, "onForecast">, unit: Unit, moves: readonly Move[]): Forecast<Move, Unit> {
    if (moves.length === 0) throw new RangeError("a forecast needs at least one move");
    const { model, online } = this;
    const opponent = this.byOwner.get(unit.owner) ?? new ChoiceModel(model.weights, online);
    this.byOwner.set(unit.owner, opponent);
    const rows = model.encode(moves, unit);
    turn.onForecast?.({ model, online, unit, moves, rows });
    return new Forecast(unit, moves, opponent, rows);
  }
}

/** How likely each move of one enemy unit is. */
export class Forecast<Move, Unit = OwnedUnit> {
  readonly unit: Unit;
  readonly moves: readonly Move[];
  /** In the order of the moves. */
  readonly probabilities: readonly number[];
  private readonly opponent: ChoiceModel;
  private readonly rows: FeatureRows;
  private readonly scores: readonly number[];

  constructor(unit: Unit, moves: readonly Move[], opponent: ChoiceModel, rows: FeatureRows) {
    this.unit = unit;
    this.moves = moves;
    this.opponent = opponent;
    this.rows = rows;
    this.scores = scoresOf(opponent.weights, rows);
    this.probabilities = softmax(this.scores);
  }

  /** The probabilities at an inverse temperature: below 1 they are flatter, and above it more peaked. */
  sharpened(sharpness: number): number[] {
    return softmax(this.scores, checkAmount("sharpness", sharpness));
  }

  /**
   * The moves at `count` evenly spaced quantiles. If every unit lists its moves from bold to timid, the
   * same place in their samples makes a reply in which all are about equally bold.
   */
  quantiles(count: number, sharpness: number = 1): Move[] {
    if (!(Number.isInteger(count) && count >= 0))
      throw new RangeError(`count must be a whole number, not ${count}`);
    const samples: Move[] = [];
    let passed = 0;
    this.sharpened(sharpness).forEach((probability, option) => {
      passed += probability;
      while (samples.length + 0.5 < passed * count) samples.push(this.moves[option]);
    });
    return samples;
  }

  /** Adapts its owner's weights to the move made: its index, or else the probability that each was the one. */
  learn(observed: number | readonly number[]): void {
    const count = this.moves.length;
    const isValid =
      typeof observed === "number"
        ? this.moves[observed] !== undefined
        : observed.length === count && observed.every((share) => share >= 0 && share <= 1);
    if (!isValid)
      throw new RangeError(
        `expected a move's index below ${count}, or ${count} probabilities, not ${observed}`,
      );
    this.opponent.learn(this.rows, observed);
  }
}

function checkAmount(name: string, value: number): number {
  if (value >= 0 && Number.isFinite(value)) return value;
  throw new RangeError(`${name} must be finite and 0 or more, not ${value}`);
}
