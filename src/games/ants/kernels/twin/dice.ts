let state: number = 1;

export function seedDice(seed: number): void {
  state = seed | 1;
}

/** A whole number from 0 up to, but not including, a bound of at most 32,768. */
export function roll(bound: number): number {
  state ^= state << 13;
  state ^= state >>> 17;
  state ^= state << 5;
  return ((state >>> 16) * bound) >>> 16;
}
