/** A bitboard: one bit for each square. */
export class SquareSet {
  private readonly words: Int32Array;

  constructor(area: number) {
    this.words = new Int32Array(Math.ceil(area / 32));
  }

  has(square: number): boolean {
    return (this.words[square >> 5] & (1 << square)) !== 0;
  }

  add(square: number): void {
    this.words[square >> 5] |= 1 << square;
  }

  /** Both ends are included. */
  addRange(first: number, last: number): void {
    const { words } = this;
    let mask = -1 << first;
    for (let word = first >> 5; word < last >> 5; word++) {
      words[word] |= mask;
      mask = -1;
    }
    words[last >> 5] |= mask & (-1 >>> (31 - (last & 31)));
  }

  delete(square: number): void {
    this.words[square >> 5] &= ~(1 << square);
  }

  clear(): void {
    this.words.fill(0);
  }

  /** The squares in both sets, in row-major order. */
  sharedWith(other: SquareSet): number[] {
    const { words } = this;
    const squares: number[] = [];
    for (let word = 0; word < words.length; word++) {
      for (let bits = words[word] & other.words[word]; bits !== 0; bits &= bits - 1) {
        squares.push(32 * word + 31 - Math.clz32(bits & -bits));
      }
    }
    return squares;
  }
}
