const SIGNIFICAND_BITS = 64;
/** Quotients and roots get this many bits, so that rounding sees all that it needs. */
const GUARD_BITS = 140;

const scratch: DataView = new DataView(new ArrayBuffer(8));

/**
 * The x87's 80-bit float, in which the official engine does its geometry: `units` times 2 to the `exponent`,
 * rounded to 64 bits after each operation. It is slow, so the rules call it only when doubles cannot decide.
 */
export class Extended {
  private readonly units: bigint;
  private readonly exponent: number;

  private constructor(units: bigint, exponent: number) {
    const excess = Math.max(0, bitLength(units) - SIGNIFICAND_BITS);
    this.units = shiftRounding(units, excess);
    this.exponent = exponent + excess;
  }

  /** `low` holds the bits that do not fit the double `high`. */
  static of(high: number, low: number = 0): Extended {
    if (low !== 0) return Extended.of(high).plus(Extended.of(low));
    if (high === 0) return new Extended(0n, 0);
    scratch.setFloat64(0, high);
    const biased = (scratch.getUint16(0) & 0x7ff0) >> 4;
    const units = BigInt.asUintN(52, scratch.getBigUint64(0)) | (biased > 0 ? 1n << 52n : 0n);
    return new Extended(high < 0 ? -units : units, Math.max(biased, 1) - 1075);
  }

  get sign(): number {
    return Math.sign(Number(this.units));
  }

  negated(): Extended {
    return new Extended(-this.units, this.exponent);
  }

  abs(): Extended {
    return this.units < 0n ? this.negated() : this;
  }

  plus(other: Extended): Extended {
    const gap = this.exponent - other.exponent;
    if (gap < 0) return other.plus(this);
    return new Extended((this.units << BigInt(gap)) + other.units, other.exponent);
  }

  minus(other: Extended): Extended {
    return this.plus(other.negated());
  }

  times(other: Extended): Extended {
    return new Extended(this.units * other.units, this.exponent + other.exponent);
  }

  over(other: Extended): Extended {
    const dividend = this.units << BigInt(GUARD_BITS);
    const remainderBit = dividend % other.units === 0n ? 0n : BigInt(this.sign * other.sign);
    const units = 2n * (dividend / other.units) + remainderBit;
    return new Extended(units, this.exponent - other.exponent - GUARD_BITS - 1);
  }

  /** Of a positive number. */
  squareRoot(): Extended {
    const shift = GUARD_BITS + (this.exponent & 1);
    const square = this.units << BigInt(shift);
    const root = floorSquareRoot(square);
    return new Extended(2n * root + (root * root === square ? 0n : 1n), (this.exponent - shift) / 2 - 1);
  }

  isAtMost(other: Extended): boolean {
    return this.minus(other).sign <= 0;
  }

  toDouble(): number {
    return Number(this.units) * 2 ** this.exponent;
  }

  /** The nearest double, and what that leaves over. */
  toDoubles(): [high: number, low: number] {
    const high = this.toDouble();
    return [high, this.minus(Extended.of(high)).toDouble()];
  }

  /** Correctly rounded, with ties to even as in C. */
  toFixed(decimals: number): string {
    const scaled = this.abs().units * 10n ** BigInt(decimals);
    const digits = String(shiftRounding(scaled, -this.exponent)).padStart(decimals + 1, "0");
    return `${this.units < 0n ? "-" : ""}${digits.slice(0, -decimals)}.${digits.slice(-decimals)}`;
  }
}

function bitLength(value: bigint): number {
  const digits = (value < 0n ? -value : value).toString(16);
  return 4 * digits.length + 28 - Math.clz32(Number.parseInt(digits[0], 16));
}

/** Divides by 2 to the power of `bits`, with ties to even. */
function shiftRounding(value: bigint, bits: number): bigint {
  if (bits <= 0) return value << BigInt(-bits);
  const shift = BigInt(bits);
  const isOdd = (value >> shift) & 1n;
  return (value + (1n << (shift - 1n)) - 1n + isOdd) >> shift;
}

/** Newton's method, which falls towards the root from its first step on. */
function floorSquareRoot(square: bigint): bigint {
  const improve = (root: bigint): bigint => (root + square / root) >> 1n;
  let root = improve(BigInt(Math.sqrt(Number(square))));
  while (root * root > square) root = improve(root);
  return root;
}
