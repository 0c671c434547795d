import { Extended } from "./extended.js";

/** A position or velocity in 80-bit floats. `x` and `y` are the nearest doubles, and the lows are the rest. */
export class Vector {
  // Declared, because a field that starts as undefined never gets V8's fast layout for doubles.
  declare x: number;
  declare y: number;
  declare xLow: number;
  declare yLow: number;

  constructor(x: number, y: number, xLow: number = 0, yLow: number = 0) {
    this.x = x;
    this.y = y;
    this.xLow = xLow;
    this.yLow = yLow;
  }

  static of(exactX: Extended, exactY: Extended): Vector {
    const [x, xLow] = exactX.toDoubles();
    const [y, yLow] = exactY.toDoubles();
    return new Vector(x, y, xLow, yLow);
  }

  get exactX(): Extended {
    return Extended.of(this.x, this.xLow);
  }

  get exactY(): Extended {
    return Extended.of(this.y, this.yLow);
  }

  plus(other: Vector): Vector {
    const sum = new Vector(this.x, this.y, this.xLow, this.yLow);
    sum.add(other);
    return sum;
  }

  /** The same bits as `Extended` gives, but in doubles and in place, since every move of a ship needs it. */
  add(other: Vector): void {
    operands[0] = this.x;
    operands[1] = this.xLow;
    operands[2] = other.x;
    operands[3] = other.xLow;
    operands[4] = this.y;
    operands[5] = this.yLow;
    operands[6] = other.y;
    operands[7] = other.yLow;
    addOperands(0);
    addOperands(4);
    this.x = operands[0];
    this.xLow = operands[1];
    this.y = operands[4];
    this.yLow = operands[5];
  }

  times(factor: number): Vector {
    return Vector.of(this.exactX.times(Extended.of(factor)), this.exactY.times(Extended.of(factor)));
  }
}

/** Doubles that are passed to a function, or returned, may each be boxed on the heap. These never are. */
const operands: Float64Array = new Float64Array(8);
const scratch: DataView = new DataView(new ArrayBuffer(8));

/** What rounding took from `left + right` to make `sum` (Knuth's two-sum). */
function sumError(left: number, right: number, sum: number): number {
  const rightPart = sum - left;
  return left - (sum - rightPart) + (right - rightPart);
}

/** Adds the two pairs of a high and a low that start at `at`, and leaves the sum in place of the first. */
function addOperands(at: number): void {
  const left = operands[at];
  const leftLow = operands[at + 1];
  const right = operands[at + 2];
  const rightLow = operands[at + 3];
  const highs = left + right;
  const highsError = sumError(left, right, highs);
  const lows = leftLow + rightLow;
  const middle = highsError + lows;
  const dust = sumError(leftLow, rightLow, lows) + sumError(highsError, lows, middle);
  const high = highs + middle;
  const highError = sumError(highs, middle, high);
  const low = highError + dust;
  const roundedLow = roundLow(high, low, sumError(highError, dust, low));
  operands[at] = high + roundedLow;
  operands[at + 1] = roundedLow - (operands[at] - high);
}

/** Rounds `low` at the 64th bit of `high + low`. `dust` lies below `low`'s last bit and only breaks ties. */
function roundLow(high: number, low: number, dust: number): number {
  scratch.setFloat64(0, high);
  scratch.setUint32(0, scratch.getUint32(0) & 0xfff00000);
  scratch.setUint32(4, 0);
  const leadingBit = scratch.getFloat64(0);
  const fallsBelowLeadingBit = high === leadingBit && low * high < 0;
  const lastBit = Math.abs(leadingBit) * (fallsBelowLeadingBit ? 2 ** -64 : 2 ** -63);
  const shifter = lastBit * 1.5 * 2 ** 52;
  const rounded = low + shifter - shifter;
  const isFalseTie = dust !== 0 && 2 * Math.abs(rounded - low) === lastBit;
  return isFalseTie ? low + (Math.sign(dust) * lastBit) / 2 : rounded;
}
