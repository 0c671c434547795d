/** Turns rows of features into `(feature - mean) * scale`, in place. */
export function normalise(values: usize, rows: i32, width: i32, mean: usize, scale: usize): void {
  const bytes = <usize>width * 4;
  for (let row = values, end = values + <usize>rows * bytes; row < end; row += bytes) {
    let byte: usize = 0;
    for (; byte + 16 <= bytes; byte += 16) {
      const centred = f32x4.sub(v128.load(row + byte), v128.load(mean + byte));
      v128.store(row + byte, f32x4.mul(centred, v128.load(scale + byte)));
    }
    for (; byte < bytes; byte += 4) {
      store<f32>(row + byte, (load<f32>(row + byte) - load<f32>(mean + byte)) * load<f32>(scale + byte));
    }
  }
}

export function rectify(values: usize, count: i32): void {
  const zero = f32x4.splat(0);
  for (let address = values, end = values + <usize>count * 4; address < end; address += 16) {
    v128.store(address, f32x4.pmax(zero, v128.load(address)));
  }
}

/** Zeroes each value with the chance `rate`, and scales up the rest so that the mean stays. */
export function dropOut(values: usize, count: i32, rate: f32, seed: i32): void {
  const threshold = i32x4.splat(<i32>(<f64>rate * 2147483648.0));
  const gain = f32x4.splat(1 / (1 - rate));
  let counters = i32x4.add(i32x4.splat(seed), i32x4(0, 1, 2, 3));
  for (let address = values, end = values + <usize>count * 4; address < end; address += 16) {
    const isKept = i32x4.ge_s(i32x4.shr_u(inline.always(scramble(counters)), 1), threshold);
    v128.store(address, v128.and(f32x4.mul(v128.load(address), gain), isKept));
    counters = i32x4.add(counters, i32x4.splat(4));
  }
}

function scramble(words: v128): v128 {
  const mixed = i32x4.mul(v128.xor(words, i32x4.shr_u(words, 16)), i32x4.splat(0x21f0aaad));
  return i32x4.mul(v128.xor(mixed, i32x4.shr_u(mixed, 15)), i32x4.splat(0x735a2d97));
}

/** Carries a gradient back through dropout and ReLU: only what came out positive passes it on. */
export function gateDeltas(deltas: usize, values: usize, count: i32, rate: f32): void {
  const zero = f32x4.splat(0);
  const gain = f32x4.splat(1 / (1 - rate));
  for (let byte: usize = 0; byte < <usize>count * 4; byte += 16) {
    const isActive = f32x4.gt(v128.load(values + byte), zero);
    v128.store(deltas + byte, v128.and(f32x4.mul(v128.load(deltas + byte), gain), isActive));
  }
}
