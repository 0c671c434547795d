import { type Forecast, levelK, OpponentModel } from "halyard";
import type { Square } from "halyard/halite1";
import { Board, STEPS } from "../board.js";
import type { ChampionTurn } from "../parameters.js";
import type { Strategist } from "../strategy/strategist.js";
import { type EnemyMove, MOVE_MODEL } from "./features.js";
import { MoveInference } from "./move-inference.js";
import { type Guesses, MoveReader, SIGHT } from "./move-reader.js";
import { Side } from "./side.js";

/** The budget of one search in another's place. */
const GUESS_SWEEPS = 40;
/** There is one such search for this many of our own sweeps. */
const SWEEPS_PER_GUESS = 10;
/** Depth 2 shares them among three guesses, and starts once each would get this many. */
const LEAST_DEEP_SEARCHES = 6;

function effortFor(sweeps: number): { depth: number; searches: number } {
  const searches = Math.floor(sweeps / SWEEPS_PER_GUESS);
  const third = Math.floor(searches / 3);
  return third >= LEAST_DEEP_SEARCHES
    ? { depth: 2, searches: third }
    : { depth: Math.min(1, searches), searches };
}

/**
 * Learns, during the game, how likely each opponent is to make each move. At depth 0 it goes by habits. Deeper, it
 * also searches in the opponent's place, against what that one would forecast of us at each lesser depth (level-k).
 */
export class Forecaster {
  private readonly strategist: Strategist;
  /** By who forecasts, and at what depth. */
  private readonly models: Map<string, OpponentModel<EnemyMove, Square>> = new Map();
  /** By player, the board as it sees it. */
  private readonly boards: Board[] = [];
  private forecasts: Forecast<EnemyMove, Square>[] = [];
  private inference: MoveInference | null = null;

  constructor(strategist: Strategist) {
    this.strategist = strategist;
  }

  /** A table of moves, for `turn.fight`. Only a turn's last forecast is learned from. */
  forecast(us: Side, sweeps: number): Float64Array {
    const { turn, board, situation } = us;
    const { depth, searches } = effortFor(sweeps);
    this.forecasts = [];
    const rivals = new Set(situation.exposed.map((square: number): number => board.owners[square]));
    const guesses = new Map<number, Guesses>();
    if (depth > 0 && rivals.size > 0) {
      const simulation = turn.simulate();
      const ourselves = depth > 1 ? this.standIn(simulation.turnOf(turn.me)) : us;
      for (const rival of rivals)
        guesses.set(rival, this.guess(this.standIn(simulation.turnOf(rival)), ourselves, depth, searches));
    }
    return this.oddsFor(us, "real", (owner) => guesses.get(owner) ?? { shares: [] });
  }

  /** The turn's player, with our own strategy. */
  private standIn(turn: ChampionTurn): Side {
    this.boards[turn.me] ??= new Board(turn);
    const board = this.boards[turn.me];
    board.read(turn);
    const situation = this.strategist.assess(turn, board);
    return new Side(turn, board, turn.expand(situation.policy), situation);
  }

  /** What the rival would do at each level up to `depth`. Its fights with others are left out. */
  private guess(rival: Side, us: Side, depth: number, searches: number): Guesses {
    const players = { me: us.turn.me, rivals: [rival.turn.me], depth };
    const sharesOf = levelK<Float64Array>(players, (player, lower, level) => {
      const [mover, other] = player === players.me ? [us, rival] : [rival, us];
      const theirs = { planned: level > 1 ? other.planned : undefined, shares: lower(other.turn.me) };
      const odds = this.oddsFor(mover, `${player} of ${other.turn.me} at ${level}`, (owner) =>
        owner === other.turn.me ? theirs : null,
      );
      return searchedShares(mover, odds, searches);
    });
    return { planned: rival.planned, shares: sharesOf(rival.turn.me) };
  }

  /** What a side expects of the pieces near it. An owner without guesses is left out. */
  private oddsFor(
    { turn, board }: Side,
    name: string,
    guessesOf: (owner: number) => Guesses | null,
  ): Float64Array {
    const { learningRate, sharpness } = turn.parameters;
    const model = this.models.get(name) ?? new OpponentModel(MOVE_MODEL, { learningRate });
    this.models.set(name, model);
    const odds = new Float64Array(board.area * STEPS);
    const reader = new MoveReader(turn, board);
    const ranges = board.depthsFrom(board.mine, SIGHT, (): boolean => true);
    for (let square = 0; square < board.area; square++) {
      const guesses = board.isEnemy(square) && ranges[square] <= SIGHT && guessesOf(board.owners[square]);
      if (!guesses) continue;
      const forecast = model.forecast(turn, turn.squares[square], reader.movesOf(square, guesses));
      this.forecasts.push(forecast);
      odds.set(forecast.sharpened(sharpness), square * STEPS);
    }
    return odds;
  }

  /** Call once the orders are final. */
  remember(turn: ChampionTurn, board: Board): void {
    this.inference = this.forecasts.length > 0 ? new MoveInference(turn, board) : null;
  }

  /** From last turn's moves: by Bayes' rule, with the forecast as the prior. */
  learn(board: Board): void {
    const { forecasts, inference } = this;
    this.forecasts = [];
    this.inference = null;
    if (inference === null) return;
    for (const forecast of forecasts) {
      const { unit, probabilities } = forecast;
      const odds = probabilities.map((prior, step) => prior * inference.likelihood(board, unit.index, step));
      const total = odds.reduce((sum: number, each: number): number => sum + each, 0);
      if (total > 0) forecast.learn(odds.map((each: number): number => each / total));
    }
  }
}

/** A table of moves: the share of the searches in which the side makes each. */
function searchedShares(side: Side, odds: Float64Array, searches: number): Float64Array {
  const table = new Float64Array(odds.length);
  for (let search = 0; search < searches; search++) {
    side.fight(odds, GUESS_SWEEPS);
    const steps = side.steps();
    for (const square of side.board.mine) table[square * STEPS + steps[square]] += 1 / searches;
  }
  return table;
}
