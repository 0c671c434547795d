import { DIRECTIONS, MAX_STRENGTH } from "halyard/halite1";
import { type Board, STEPS, STILL } from "../board.js";
import type { ChampionTurn, Parameters } from "../parameters.js";

/** Above 0, so that some move is always left. */
const IMPOSSIBLE = 0.001;

/** What the enemy had on a square after moving. */
interface Bounds {
  readonly most: number;
  readonly isExact: boolean;
}

/** The engine never sends moves, so they are worked out from what our own orders leave unexplained. */
export class MoveInference {
  /** Our piece on each square after moving, or -1. */
  private readonly pieces: Int16Array;
  /** The enemy's piece on each square before moving, or -1. */
  private readonly enemies: Int16Array;
  /** Our order for each square, or -1. */
  private readonly orders: Int8Array;
  private readonly neutrals: Uint8Array;
  private readonly parameters: Parameters;

  constructor(turn: ChampionTurn, board: Board) {
    this.parameters = turn.parameters;
    this.pieces = new Int16Array(board.area).fill(-1);
    this.orders = new Int8Array(board.area).fill(-1);
    this.enemies = new Int16Array(board.area);
    this.neutrals = new Uint8Array(board.area);
    for (let square = 0; square < board.area; square++) {
      this.enemies[square] = board.isEnemy(square) ? board.strengths[square] : -1;
      this.neutrals[square] = board.neutralStrength(square);
    }
    for (const square of turn.mySquares) {
      const end = turn.neighbour(square, turn.orderOf(square));
      this.orders[square.index] = DIRECTIONS.indexOf(turn.orderOf(square));
      this.pieces[square.index] = Math.max(0, this.pieces[square.index]);
      this.pieces[end.index] = Math.min(MAX_STRENGTH, turn.arriving(end));
    }
  }

  /** How well a step by the piece that stood on a square fits the new board; 1 if nothing speaks against it. */
  likelihood(board: Board, square: number, step: number): number {
    if (this.orders[square] >= 0) return Number(step === this.orders[square]);
    const to = board.next[square * STEPS + step];
    const { most, isExact } = this.boundsOf(board, to);
    const load = this.loadOf(board, square, step);
    if (load > most) return IMPOSSIBLE;
    if (load === 0 || !isExact) return 1;
    let piles = [load];
    for (let side = 0; side < STEPS; side++) {
      const from = board.next[to * STEPS + side];
      if (from === square || this.enemies[from] < 0) continue;
      const other = this.loadOf(board, from, side);
      piles = piles.concat(piles.map((pile: number): number => Math.min(MAX_STRENGTH, pile + other)));
    }
    return piles.includes(most) ? 1 : this.parameters.remainderLikelihood;
  }

  private loadOf({ productions }: Board, square: number, step: number): number {
    return Math.min(MAX_STRENGTH, this.enemies[square] + (step === STILL ? productions[square] : 0));
  }

  private boundsOf(board: Board, square: number): Bounds {
    const { pieces, neutrals } = this;
    let suffered = neutrals[square];
    // Any piece of ours that survived beside it took all that it dealt.
    let leastDamage = Number.POSITIVE_INFINITY;
    for (let step = 0; step < STEPS; step++) {
      const near = board.next[square * STEPS + step];
      if (pieces[near] < 0) continue;
      suffered += pieces[near];
      if (board.isMine(near))
        leastDamage = Math.min(leastDamage, pieces[near] - neutrals[near] - board.strengths[near]);
    }
    if (board.isEnemy(square)) return { most: suffered + board.strengths[square], isExact: true };
    if (board.neutralStrength(square) > 0 && pieces[square] < 0) {
      return { most: neutrals[square] - board.neutralStrength(square), isExact: true };
    }
    return { most: Math.min(suffered, leastDamage), isExact: false };
  }
}
