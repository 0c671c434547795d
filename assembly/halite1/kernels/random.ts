let state: u32 = 1;

export function seedRandom(seed: u32): void {
  state = seed | 1;
}

/** Xorshift: 16 random bits. */
function next(): u32 {
  state ^= state << 13;
  state ^= state >> 17;
  state ^= state << 5;
  return state >> 16;
}

/** For a bound of at most 32,768. */
export function randomBelow(bound: i32): i32 {
  return <i32>((inline.always(next()) * <u32>bound) >> 16);
}

export function randomShare(): f64 {
  return <f64>inline.always(next()) / 65536;
}
