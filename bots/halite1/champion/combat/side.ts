import { DIRECTIONS, type Expansion, type FightOptions } from "halyard/halite1";
import { type Board, STEPS, STILL } from "../board.js";
import type { ChampionTurn } from "../parameters.js";
import type { Situation } from "../strategy/strategist.js";

/** What one player wants of this turn's fights: we, or a rival as we would play in its place. */
export class Side {
  readonly turn: ChampionTurn;
  readonly board: Board;
  readonly situation: Situation;
  /** The economy's orders, by square. */
  readonly planned: Uint8Array;
  private readonly aims: FightOptions;

  /** The turn holds the plan's orders. */
  constructor(turn: ChampionTurn, board: Board, plan: Expansion, situation: Situation) {
    const { damageWorth, restraint } = turn.parameters;
    this.turn = turn;
    this.board = board;
    this.situation = situation;
    this.planned = this.steps();
    this.aims = {
      gain: gainsOf(turn, board, plan, this.planned, situation),
      ...worthsOf(turn, board, plan, situation.lateness),
      damageWorth: situation.rivalCount > 1 ? damageWorth - restraint : damageWorth,
    };
  }

  /** Gives the plan's orders, and lets the search change them where enemies or the cap make that pay. */
  fight(odds: Float64Array, sweeps: number): void {
    const { turn, board, planned } = this;
    for (const square of board.mine) turn.move(turn.squares[square], DIRECTIONS[planned[square]]);
    turn.fight({ ...this.aims, odds, sweeps });
  }

  /** The orders so far, by square. */
  steps(): Uint8Array {
    const { turn, board } = this;
    const steps = new Uint8Array(board.area);
    for (const square of turn.mySquares) steps[square.index] = DIRECTIONS.indexOf(turn.orderOf(square));
    return steps;
  }
}

function gainsOf(
  turn: ChampionTurn,
  board: Board,
  { potential, isClaimed }: Expansion,
  steps: Uint8Array,
  { exposed, closed, threats }: Situation,
): Float64Array {
  const { pull, boldness, commitment, stepCost, frontReach } = turn.parameters;
  const depths = board.depthsFrom(
    exposed,
    frontReach,
    (square: number): boolean => board.neutralStrength(square) === 0,
  );
  const gains = new Float64Array(board.area * STEPS);
  for (const square of board.mine) {
    const strength = board.strengths[square];
    const drive = strength * Math.max(0, pull - boldness * threats[square]);
    for (let step = 1; step < STEPS; step++) {
      const to = board.next[square * STEPS + step];
      const descent = (potential[square] - potential[to]) / stepCost || 0;
      gains[square * STEPS + step] =
        closed[to] && !board.isMine(to)
          ? Number.NEGATIVE_INFINITY
          : drive * Math.max(-1, Math.min(1, descent));
    }
    if (depths[square] <= frontReach && !isClaimed[square]) continue;
    const forgone = steps[square] === STILL ? 0 : board.productions[square];
    gains[square * STEPS + steps[square]] += commitment * strength + forgone;
  }
  return gains;
}

function worthsOf(
  turn: ChampionTurn,
  board: Board,
  { prices, potential, isClaimed }: Expansion,
  lateness: number,
): { worth: Float64Array; enemyWorth: Float64Array } {
  const { holdWorth, clearWorth, squareWorth, investment, finalWorth } = turn.parameters;
  const outright = squareWorth + (lateness * finalWorth) / Math.max(1, 1 + turn.turnLimit - turn.number);
  const worth = new Float64Array(board.area);
  const enemyWorth = new Float64Array(board.area);
  for (let square = 0; square < board.area; square++) {
    worth[square] = outright + holdWorth * board.productions[square];
    enemyWorth[square] = outright + clearWorth * board.productions[square];
    const price = prices[square];
    if (price === Number.POSITIVE_INFINITY) continue;
    let best = price;
    for (let step = 1; step < STEPS; step++)
      best = Math.min(best, potential[board.next[square * STEPS + step]]);
    worth[square] += board.strengths[square] * (isClaimed[square] ? 1 : investment * Math.exp(best - price));
  }
  return { worth, enemyWorth };
}
