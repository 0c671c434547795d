import type { Size } from "../core/match.js";

export function countBits(word: number): number {
  const pairs = word - ((word >>> 1) & 0x55555555);
  const nibbles = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
  return Math.imul((nibbles + (nibbles >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}

/** A set of squares, one bit each. It never changes. */
export class Bitboard {
  private readonly size: Size;
  readonly #words: Int32Array;

  constructor(size: Size, words: Int32Array) {
    this.size = size;
    this.#words = words;
  }

  /** For kernels, which must not read a board of another map. */
  static wordsOf(board: Bitboard, { width, height }: Size): Int32Array {
    if (board.size.width === width && board.size.height === height) return board.#words;
    throw new RangeError(`the bitboard is ${board.size.width}x${board.size.height}, not ${width}x${height}`);
  }

  has(square: number): boolean {
    const { width, height } = this.size;
    const y = (square / width) | 0;
    const x = square - y * width;
    return ((this.#words[(x >> 5) * height + y] >>> x) & 1) === 1;
  }

  count(): number {
    let total = 0;
    for (const word of this.#words) total += countBits(word);
    return total;
  }

  /** In ascending order. */
  squares(): number[] {
    const words = this.#words;
    const { width, height } = this.size;
    const squares: number[] = [];
    for (let y = 0; y < height; y++) {
      for (let left = 0, word = y; left < width; left += 32, word += height) {
        for (let bits = words[word]; bits !== 0; bits &= bits - 1) {
          squares.push(y * width + left + 31 - Math.clz32(bits & -bits));
        }
      }
    }
    return squares;
  }

  /** Writes `value` into a layer at every square of the set. */
  fill(layer: Int32Array | Uint8Array | Float64Array | number[], value: number): void {
    const words = this.#words;
    const { width, height } = this.size;
    for (let left = 0, word = 0; left < width; left += 32) {
      for (let y = 0; y < height; y++, word++) {
        const last = y * width + left + 31;
        for (let bits = words[word]; bits !== 0; bits &= bits - 1)
          layer[last - Math.clz32(bits & -bits)] = value;
      }
    }
  }

  union(other: Bitboard): Bitboard {
    return this.merge(other, -1, -1, -1);
  }

  intersection(other: Bitboard): Bitboard {
    return this.merge(other, 0, -1, 0);
  }

  difference(other: Bitboard): Bitboard {
    return this.merge(other, -1, 0, 0);
  }

  /** The masks say what to keep of the squares in this set only, in both, and in the other only. */
  private merge(other: Bitboard, onlyOurs: number, shared: number, onlyTheirs: number): Bitboard {
    const theirs = Bitboard.wordsOf(other, this.size);
    const words = this.#words.slice();
    for (let index = 0; index < words.length; index++) {
      const our = words[index];
      const their = theirs[index];
      words[index] = (our & ~their & onlyOurs) | (our & their & shared) | (~our & their & onlyTheirs);
    }
    return new Bitboard(this.size, words);
  }
}
