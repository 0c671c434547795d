import { DIRECTIONS, NEUTRAL, type Square } from "halyard/halite1";
import type { ChampionTurn } from "./parameters.js";

/** Tables of moves hold this many entries for each square, in the order of `DIRECTIONS`. */
export const STEPS = 5;
export const STILL = 0;
export const OPPOSITES: readonly number[] = [0, 3, 4, 1, 2];

/** The map as flat arrays, from one player's side. */
export class Board {
  readonly area: number;
  readonly me: number;
  /** A table of moves: where each leads. */
  readonly next: Int32Array;
  readonly productions: Uint8Array;
  readonly meanProduction: number;
  readonly owners: Uint8Array;
  readonly strengths: Uint8Array;
  mine: number[] = [];
  enemies: number[] = [];

  constructor(turn: ChampionTurn) {
    const { squares } = turn;
    this.area = squares.length;
    this.me = turn.me;
    this.next = new Int32Array(this.area * STEPS);
    for (let move = 0; move < this.next.length; move++) {
      this.next[move] = turn.neighbour(squares[Math.floor(move / STEPS)], DIRECTIONS[move % STEPS]).index;
    }
    this.productions = Uint8Array.from(squares, ({ production }: Square): number => production);
    const total = this.productions.reduce((sum: number, each: number): number => sum + each, 0);
    this.meanProduction = Math.max(1, total / this.area);
    this.owners = new Uint8Array(this.area);
    this.strengths = new Uint8Array(this.area);
    this.read(turn);
  }

  read({ squares, mySquares }: ChampionTurn): void {
    this.enemies = [];
    for (const { index, owner, strength } of squares) {
      this.owners[index] = owner;
      this.strengths[index] = strength;
      if (this.isEnemy(index)) this.enemies.push(index);
    }
    this.mine = mySquares.map(({ index }: Square): number => index);
  }

  isMine(square: number): boolean {
    return this.owners[square] === this.me;
  }

  isEnemy(square: number): boolean {
    return this.owners[square] !== NEUTRAL && this.owners[square] !== this.me;
  }

  /** Neutral and free to enter, as the squares of a front are. */
  isGap(square: number): boolean {
    return this.owners[square] === NEUTRAL && this.strengths[square] === 0;
  }

  /** The neutral strength on a square. */
  neutralStrength(square: number): number {
    return this.owners[square] === NEUTRAL ? this.strengths[square] : 0;
  }

  /** Steps from the sources through squares that are open, or `limit + 1` if that is less. */
  depthsFrom(sources: readonly number[], limit: number, isOpen: (square: number) => boolean): Uint8Array {
    const depths = new Uint8Array(this.area).fill(limit + 1);
    const queue = sources.slice();
    for (const source of sources) depths[source] = 0;
    for (const square of queue) {
      for (let step = 1; step < STEPS; step++) {
        const beside = this.next[square * STEPS + step];
        if (depths[beside] <= depths[square] + 1 || !isOpen(beside)) continue;
        depths[beside] = depths[square] + 1;
        queue.push(beside);
      }
    }
    return depths;
  }
}
