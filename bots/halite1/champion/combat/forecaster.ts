import { type Forecast, OpponentModel } from "halyard";
import type { Square } from "halyard/halite1";
import { type Board, STEPS } from "../board.js";
import type { ChampionTurn } from "../parameters.js";
import { type EnemyMove, MOVE_MODEL } from "./features.js";
import { MoveInference } from "./move-inference.js";
import { MoveReader, SIGHT } from "./move-reader.js";

/** Learns, during the game, how likely each opponent is to make each move. */
export class Forecaster {
  private readonly opponents: OpponentModel<EnemyMove, Square>;
  private forecasts: Forecast<EnemyMove, Square>[] = [];
  private inference: MoveInference | null = null;

  constructor({ parameters: { learningRate } }: ChampionTurn) {
    this.opponents = new OpponentModel(MOVE_MODEL, { learningRate });
  }

  /** A table of moves, for `turn.fight`. */
  forecast(turn: ChampionTurn, board: Board): Float64Array {
    const { sharpness, importanceOffset, importanceScale } = turn.parameters;
    this.learn(board);
    const odds = new Float64Array(board.area * STEPS);
    const reader = new MoveReader(turn, board);
    const ranges = board.depthsFrom(board.mine, SIGHT, (): boolean => true);
    for (let square = 0; square < board.area; square++) {
      if (!board.isEnemy(square) || ranges[square] > SIGHT) continue;
      const strength = board.strengths[square];
      const importance = (strength + importanceOffset) / (strength + importanceScale);
      const forecast = this.opponents.forecast(
        turn,
        turn.squares[square],
        reader.movesOf(square),
        importance,
      );
      this.forecasts.push(forecast);
      odds.set(forecast.sharpened(sharpness), square * STEPS);
    }
    return odds;
  }

  /** Call once the orders are final. */
  remember(turn: ChampionTurn, board: Board): void {
    this.inference = this.forecasts.length > 0 ? new MoveInference(turn, board) : null;
  }

  /** By Bayes' rule, with the forecast as the prior. */
  private learn(board: Board): void {
    const { forecasts, inference } = this;
    this.forecasts = [];
    this.inference = null;
    if (inference === null) return;
    for (const forecast of forecasts) {
      const { unit, probabilities, importance } = forecast;
      const odds = probabilities.map((prior, step) => prior * inference.likelihood(board, unit.index, step));
      const total = odds.reduce((sum: number, each: number): number => sum + each, 0);
      const residuals = [0, 0, 0, 0, 0];
      for (let step = 0; step < STEPS; step++) {
        residuals[step] = importance * (odds[step] / total - probabilities[step]);
        forecast.step(residuals);
        residuals[step] = 0;
      }
    }
  }
}
