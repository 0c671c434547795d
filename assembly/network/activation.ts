import { addressAt, floats } from "./floats";

/** Of the hash that dropout draws from. */
const FIRST_FACTOR: i32 = 0x21f0aaad;
const SECOND_FACTOR: i32 = 0x735a2d97;

/** Turns rows of features into `(feature - mean) * scale`, in place. */
export function normalise(valuesAt: i32, rows: i32, width: i32, meanAt: i32, scaleAt: i32): void {
  if (ASC_FEATURE_SIMD) {
    const values = addressAt(valuesAt);
    const mean = addressAt(meanAt);
    const scale = addressAt(scaleAt);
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
    return;
  }
  const all = floats;
  for (let row = 0, at = valuesAt; row < rows; row++) {
    for (let column = 0; column < width; column++, at++)
      all[at] = (all[at] - all[meanAt + column]) * all[scaleAt + column];
  }
}

export function rectify(valuesAt: i32, count: i32): void {
  if (ASC_FEATURE_SIMD) {
    const values = addressAt(valuesAt);
    const zero = f32x4.splat(0);
    for (let address = values, end = values + <usize>count * 4; address < end; address += 16) {
      v128.store(address, f32x4.pmax(zero, v128.load(address)));
    }
    return;
  }
  const all = floats;
  for (let at = valuesAt; at < valuesAt + count; at++) if (!(all[at] > 0)) all[at] = 0;
}

/** Zeroes each value with the chance `rate`, and scales up the rest so that the mean stays. */
export function dropOut(valuesAt: i32, count: i32, rate: f32, seed: i32): void {
  if (ASC_FEATURE_SIMD) {
    const values = addressAt(valuesAt);
    const threshold = i32x4.splat(<i32>(<f64>rate * 2147483648.0));
    const gain = f32x4.splat(1 / (1 - rate));
    let counters = i32x4.add(i32x4.splat(seed), i32x4(0, 1, 2, 3));
    for (let address = values, end = values + <usize>count * 4; address < end; address += 16) {
      const isKept = i32x4.ge_s(i32x4.shr_u(inline.always(scramble(counters)), 1), threshold);
      v128.store(address, v128.and(f32x4.mul(v128.load(address), gain), isKept));
      counters = i32x4.add(counters, i32x4.splat(4));
    }
    return;
  }
  const threshold = <i32>(<f64>rate * 2147483648.0);
  for (let index = 0; index < count; index++) {
    const word = seed + index;
    const mixed = (word ^ (word >>> 16)) * FIRST_FACTOR;
    const isKept = ((mixed ^ (mixed >>> 15)) * SECOND_FACTOR) >>> 1 >= threshold;
    floats[valuesAt + index] = isKept ? floats[valuesAt + index] * (1 / (1 - rate)) : 0;
  }
}

function scramble(words: v128): v128 {
  const mixed = i32x4.mul(v128.xor(words, i32x4.shr_u(words, 16)), i32x4.splat(FIRST_FACTOR));
  return i32x4.mul(v128.xor(mixed, i32x4.shr_u(mixed, 15)), i32x4.splat(SECOND_FACTOR));
}

/** Carries a gradient back through dropout and ReLU: only what came out positive passes it on. */
export function gateDeltas(deltasAt: i32, valuesAt: i32, count: i32, rate: f32): void {
  if (ASC_FEATURE_SIMD) {
    const deltas = addressAt(deltasAt);
    const values = addressAt(valuesAt);
    const zero = f32x4.splat(0);
    const gain = f32x4.splat(1 / (1 - rate));
    for (let byte: usize = 0; byte < <usize>count * 4; byte += 16) {
      const isActive = f32x4.gt(v128.load(values + byte), zero);
      v128.store(deltas + byte, v128.and(f32x4.mul(v128.load(deltas + byte), gain), isActive));
    }
    return;
  }
  for (let index = 0; index < count; index++) {
    floats[deltasAt + index] = floats[valuesAt + index] > 0 ? floats[deltasAt + index] * (1 / (1 - rate)) : 0;
  }
}
