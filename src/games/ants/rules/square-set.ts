import type { Disc } from "../map/disc.js";
import type { AntsTorus } from "../map/torus.js";

/** A disc as the words it fills on a bitboard: for each column of the top row, pairs of an index and its bits. */
export type Stencil = readonly Int32Array[];

/** A bitboard. Each row starts a new word, so a shape moves down the board without shifting any bits. */
export class SquareSet {
  private readonly torus: AntsTorus;
  private readonly wordsPerRow: number;
  private readonly words: Int32Array;

  constructor(torus: AntsTorus) {
    this.torus = torus;
    this.wordsPerRow = (torus.width + 31) >> 5;
    this.words = new Int32Array(torus.height * this.wordsPerRow);
  }

  static stencilOf(torus: AntsTorus, disc: Disc): Stencil {
    return [...Array(torus.width).keys()].map((col: number): Int32Array => {
      const shape = new SquareSet(torus);
      for (const square of disc.around(col)) shape.add(square);
      const pairs: number[] = [];
      shape.words.forEach((bits: number, word: number): void => {
        if (bits !== 0) pairs.push(word, bits);
      });
      return Int32Array.from(pairs);
    });
  }

  has(square: number): boolean {
    const bit = this.bitOf(square);
    return (this.words[bit >> 5] & (1 << bit)) !== 0;
  }

  add(square: number): void {
    const bit = this.bitOf(square);
    this.words[bit >> 5] |= 1 << bit;
  }

  delete(square: number): void {
    const bit = this.bitOf(square);
    this.words[bit >> 5] &= ~(1 << bit);
  }

  stamp(stencil: Stencil, centre: number): void {
    const { words, torus } = this;
    const { length } = words;
    const pairs = stencil[torus.x(centre)];
    const drop = torus.y(centre) * this.wordsPerRow;
    for (let index = 0; index < pairs.length; index += 2) {
      const word = pairs[index] + drop;
      words[word < length ? word : word - length] |= pairs[index + 1];
    }
  }

  clear(): void {
    this.words.fill(0);
  }

  /** The squares in both sets, in row-major order. */
  sharedWith(other: SquareSet): number[] {
    const { words, wordsPerRow, torus } = this;
    const otherWords = other.words;
    const squares: number[] = [];
    for (let word = 0; word < words.length; word++) {
      let bits = words[word] & otherWords[word];
      if (bits === 0) continue;
      const first = ((word / wordsPerRow) | 0) * torus.width + 32 * (word % wordsPerRow);
      for (; bits !== 0; bits &= bits - 1) squares.push(first + 31 - Math.clz32(bits & -bits));
    }
    return squares;
  }

  private bitOf(square: number): number {
    return square + this.torus.y(square) * (32 * this.wordsPerRow - this.torus.width);
  }
}
