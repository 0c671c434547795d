let state: i32 = 1;

export function seedDice(seed: i32): void {
  state = seed | 1;
}

/** A whole number from 0 up to, but not including, a bound of at most 32,768. */
export function roll(bound: i32): i32 {
  state ^= state << 13;
  state ^= state >>> 17;
  state ^= state << 5;
  return ((state >>> 16) * bound) >>> 16;
}
