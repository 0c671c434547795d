// Xorshift, for searches that must draw the same numbers on both backends.

let state: i32 = 1;

export function seedDice(seed: i32): void {
  state = seed | 1;
}

function sixteenBits(): i32 {
  state ^= state << 13;
  state ^= state >>> 17;
  state ^= state << 5;
  return state >>> 16;
}

/** A whole number from 0 up to, but not including, a bound of at most 32,768. */
export function roll(bound: i32): i32 {
  return (inline.always(sixteenBits()) * bound) >>> 16;
}

/** From 0 up to, but not including, 1. */
export function rollShare(): f64 {
  return <f64>inline.always(sixteenBits()) / 65536;
}
