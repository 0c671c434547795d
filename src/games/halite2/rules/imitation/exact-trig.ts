/** Correctly rounded trigonometry, worked out in fixed point. `Math.sin` is often a bit off. */

export interface Direction {
  readonly cos: number;
  readonly sin: number;
}

const FRACTION_BITS: bigint = 256n;
const ONE: bigint = 1n << FRACTION_BITS;
/** Halving this often brings every angle of the game under 0.02, where the series is short. */
const HALVINGS: bigint = 16n;

const toFixedPoint = (value: number): bigint => BigInt(Math.round(value * Number(ONE)));
const toDouble = (value: bigint): number => Number(value) / Number(ONE);
const multiply = (left: bigint, right: bigint): bigint => (left * right) >> FRACTION_BITS;

function cosAndSin(radians: number): [cos: bigint, sin: bigint] {
  const angle = toFixedPoint(radians) >> HALVINGS;
  let [cos, sin] = [0n, 0n];
  for (let term = ONE, power = 0n; term !== 0n; power += 2n) {
    cos += term;
    term = multiply(term, angle) / (power + 1n);
    sin += term;
    term = -multiply(term, angle) / (power + 2n);
  }
  for (let doubling = 0n; doubling < HALVINGS; doubling++) {
    [cos, sin] = [ONE - 2n * multiply(sin, sin), 2n * multiply(sin, cos)];
  }
  return [cos, sin];
}

export function exactDirection(radians: number): Direction {
  const [cos, sin] = cosAndSin(radians);
  return { cos: toDouble(cos), sin: toDouble(sin) };
}

export function toRadians(degrees: number): number {
  return (degrees * Math.PI) / 180;
}

/** `Math.atan2`, put right by one step of Newton's method. */
export function exactAngle(y: number, x: number): number {
  const estimate = Math.atan2(y, x);
  if (y === 0) return estimate;
  const [cos, sin] = cosAndSin(estimate);
  const across = multiply(toFixedPoint(y), cos) - multiply(toFixedPoint(x), sin);
  return estimate + toDouble(across) / Math.hypot(x, y);
}
