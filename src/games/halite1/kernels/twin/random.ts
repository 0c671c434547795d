/** Xorshift, 16 bits at a time. */
export class Xorshift {
  private state: number;

  constructor(seed: number) {
    this.state = seed | 1;
  }

  /** For a bound of at most 32,768. */
  below(bound: number): number {
    return (this.next() * bound) >>> 16;
  }

  share(): number {
    return this.next() / 65536;
  }

  private next(): number {
    let { state } = this;
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    this.state = state;
    return state >>> 16;
  }
}
