// Reads numbers as the engine spells them. At anything else it stops, and leaves the token to the caller.
import { addressOf, loadVector, reserve } from "../../shared/memory";

/** Holds a line of `MAX_SHIPS` ships. */
export const TEXT_SIZE: i32 = 1 << 22;
/** The zeros that must follow the text, for a read that starts at its end. */
export const PADDING = 64;
export const BATCH_SIZE = 1024;
/** Of `wholes`: the id, health, status, planet and progress. */
export const WHOLE_COUNT = 5;

export const text: StaticArray<u8> = reserve<u8>(TEXT_SIZE + PADDING);
export const wholes: StaticArray<i32> = reserve<i32>(WHOLE_COUNT * BATCH_SIZE);
/** Each ship's x and y. */
export const places: StaticArray<f64> = reserve<f64>(2 * BATCH_SIZE);

const SPACE = 32;
const POINT = 46;
const ZERO = 48;
const LAST_STATUS = 3;
const MOST_DIGITS = 9;
const DECIMALS = 17;
const FIVES: i64 = 762_939_453_125;
/** 2^-52, which is more than the rounding error of a fraction that is put together from two runs of digits. */
const FRACTION_ERROR: f64 = f64.EPSILON;
/** What a read gives when the spelling is not the engine's. */
const UNUSUAL = -1;

/** At the space before the next token. */
let position = 0;

/** Where the last call stopped. */
export function end(): i32 {
  return position;
}

/** Reads up to `count` ships into `wholes` and `places`, and returns how many. `start` is at a space. */
export function readShips(start: i32, count: i32): i32 {
  position = start;
  for (let ship = 0; ship < count; ship++) {
    const before = position;
    if (inline.always(readShip(ship))) continue;
    position = before;
    return ship;
  }
  return count;
}

/** The double nearest to the decimal after the space at `start`, or a negative number if it is unusual. */
export function readDecimal(start: i32): f64 {
  position = start;
  return decimal();
}

/** A read that fails never passes the end of the text, so those after it are safe. */
function readShip(ship: i32): bool {
  const id = inline.always(whole());
  const x = inline.always(decimal());
  const y = inline.always(decimal());
  const health = inline.always(whole());
  if (x < 0 || y < 0 || !inline.always(skipVelocity())) return false;
  const status = inline.always(mostlyDigit());
  const planet = inline.always(mostlyDigit());
  const progress = inline.always(mostlyDigit());
  const cooldown = inline.always(mostlyDigit());
  places[2 * ship] = x;
  places[2 * ship + 1] = y;
  wholes[WHOLE_COUNT * ship] = id;
  wholes[WHOLE_COUNT * ship + 1] = health;
  wholes[WHOLE_COUNT * ship + 2] = status;
  wholes[WHOLE_COUNT * ship + 3] = planet;
  wholes[WHOLE_COUNT * ship + 4] = progress;
  return (id | health | status | planet | progress | cooldown) >= 0 && status <= LAST_STATUS;
}

/** The engine stops every ship before it reports, so both velocities are nearly always 0. */
function skipVelocity(): bool {
  if (ASC_FEATURE_SIMD) {
    const head = i8x16(32, 48, 46, 48, 48, 48, 48, 48, 48, 48, 48, 48, 48, 48, 48, 48);
    const tail = i8x16(48, 48, 48, 48, 48, 48, 48, 48, 48, 48, 48, 48, 48, 48, 48, 32);
    const first = v128.or(
      v128.xor(loadVector(text, position), head),
      v128.xor(loadVector(text, position + 5), tail),
    );
    const second = v128.or(
      v128.xor(loadVector(text, position + 20), head),
      v128.xor(loadVector(text, position + 25), tail),
    );
    if (!v128.any_true(v128.or(first, second))) {
      position += 2 * (DECIMALS + 3);
      return true;
    }
  }
  return decimal() >= 0 && decimal() >= 0;
}

/** Like `whole`, and quicker for a single digit. */
function mostlyDigit(): i32 {
  const digit = i32(text[position + 1]) - ZERO;
  if (u32(digit) > 9 || i32(text[position + 2]) !== SPACE) return whole();
  position += 2;
  return digit;
}

function whole(): i32 {
  return inline.always(digitsUpTo(SPACE));
}

/** Reads the digits after `position`, and stops at the `ending` that must follow them. */
function digitsUpTo(ending: i32): i32 {
  const start = position + 1;
  let at = start;
  let value = 0;
  for (; u32(i32(text[at]) - ZERO) <= 9; at++) value = value * 10 + i32(text[at]) - ZERO;
  if (i32(text[at]) !== ending || at === start || at - start > MOST_DIGITS) return UNUSUAL;
  position = at;
  return value;
}

/** Coordinates have one, two or three digits before the point, at random, so these are read without a branch. */
function unitsOfDecimal(): i32 {
  if (ASC_FEATURE_SIMD) {
    const digits = load<u32>(addressOf(text, position + 1)) ^ 0x30303030;
    const length = i32(ctz((digits | (digits + 0x06060606)) & 0xf0f0f0f0) >> 3);
    if (u32(length - 1) < 3 && i32(text[position + 1 + length]) === POINT) {
      const aligned = digits << (32 - 8 * length);
      position += 1 + length;
      return i32(((aligned >> 8) & 0xff) * 100 + ((aligned >> 16) & 0xff) * 10 + (aligned >> 24));
    }
  }
  return digitsUpTo(POINT);
}

function decimal(): f64 {
  const units = inline.always(unitsOfDecimal());
  if (units < 0) return UNUSUAL;
  const first = position + 1;
  let high = 0;
  let low = 0;
  if (ASC_FEATURE_SIMD) {
    const digits = i8x16.sub(loadVector(text, first), i8x16.splat(<i8>ZERO));
    if (v128.any_true(i8x16.sub_sat_u(digits, i8x16.splat(9)))) return UNUSUAL;
    const twos = i16x8.shr_u(i16x8.mul(digits, i16x8.splat(0x0a01)), 8);
    const fours = i32x4.dot_i16x8_s(twos, i16x8(100, 1, 100, 1, 100, 1, 100, 1));
    const eights = i32x4.dot_i16x8_s(
      i16x8.narrow_i32x4_s(fours, fours),
      i16x8(10_000, 1, 10_000, 1, 0, 0, 0, 0),
    );
    high = i32x4.extract_lane(eights, 0);
    low = i32x4.extract_lane(eights, 1);
  } else {
    for (let at = first; at < first + 8; at++) {
      const highDigit = i32(text[at]) - ZERO;
      const lowDigit = i32(text[at + 8]) - ZERO;
      if (u32(highDigit) > 9 || u32(lowDigit) > 9) return UNUSUAL;
      high = high * 10 + highDigit;
      low = low * 10 + lowDigit;
    }
  }
  const last = i32(text[first + DECIMALS - 1]) - ZERO;
  if (u32(last) > 9 || i32(text[first + DECIMALS]) !== SPACE) return UNUSUAL;
  position = first + DECIMALS;
  return inline.always(nearest(units, high, low * 10 + last));
}

/** The double nearest to `units + high / 1e8 + low / 1e17`. */
function nearest(units: i32, high: i32, low: i32): f64 {
  if ((high | low) === 0) return units;
  const fraction = f64(high) / 1e8 + f64(low) / 1e17;
  // Rounding keeps order: if both ends of the error interval round alike, so does the true value.
  const lowest = f64(units) + (fraction - FRACTION_ERROR);
  if (lowest === f64(units) + (fraction + FRACTION_ERROR)) return lowest;
  if (units === 0) return UNUSUAL;
  // Counted in last places the guess is nearly right, so what it misses by fits 64 bits, whatever overflows.
  const bits = 21 + clz(units);
  const scale = f64(i64(1) << i64(bits));
  const guess = i64(fraction * scale);
  const miss = ((i64(high) * 1_000_000_000 + i64(low)) << i64(bits - DECIMALS)) - guess * FIVES;
  return f64(units) + (f64(guess) + floor(f64(miss) / f64(FIVES) + 0.5)) / scale;
}
