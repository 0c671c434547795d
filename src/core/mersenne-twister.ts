const STATE_WORDS = 624;
const SHIFT_WORDS = 397;

/** The standard 32-bit MT19937, from which the official engines draw their maps. */
export class MersenneTwister {
  private readonly state: Uint32Array = new Uint32Array(STATE_WORDS);
  private index: number = 0;

  constructor(seed: number) {
    this.state[0] = seed;
    for (let word = 1; word < STATE_WORDS; word++) {
      const previous = this.state[word - 1];
      this.state[word] = Math.imul(1812433253, previous ^ (previous >>> 30)) + word;
    }
  }

  next(): number {
    const { state, index } = this;
    this.index = (index + 1) % STATE_WORDS;
    const joined = (state[index] & 0x80000000) | (state[this.index] & 0x7fffffff);
    let bits = state[(index + SHIFT_WORDS) % STATE_WORDS] ^ (joined >>> 1) ^ (joined & 1 ? 0x9908b0df : 0);
    state[index] = bits;
    bits ^= bits >>> 11;
    bits ^= (bits << 7) & 0x9d2c5680;
    bits ^= (bits << 15) & 0xefc60000;
    return (bits ^ (bits >>> 18)) >>> 0;
  }

  /** From 0 up to 1, made from two outputs as GNU's C++ library does. */
  unit(): number {
    const low = this.next();
    return Math.min((low + this.next() * 2 ** 32) / 2 ** 64, 1 - 2 ** -53);
  }
}
