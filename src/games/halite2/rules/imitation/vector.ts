import { Extended } from "./extended.js";

/** A position or velocity in 80-bit floats. `x` and `y` are the nearest doubles, and the lows are the rest. */
export class Vector {
  constructor(
    readonly x: number,
    readonly y: number,
    readonly xLow: number = 0,
    readonly yLow: number = 0,
  ) {}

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

  /** The same bits as `Extended` gives, but in doubles alone, since every moving ship needs it every turn. */
  plus(other: Vector): Vector {
    const x = addExtended(this.x, this.xLow, other.x, other.xLow);
    const xLow = leftOver[0];
    const y = addExtended(this.y, this.yLow, other.y, other.yLow);
    return new Vector(x, y, xLow, leftOver[0]);
  }

  times(factor: number): Vector {
    return Vector.of(this.exactX.times(Extended.of(factor)), this.exactY.times(Extended.of(factor)));
  }
}

/** The second result of `addExtended`, kept here to spare an allocation. */
const leftOver: Float64Array = new Float64Array(1);
const scratch: DataView = new DataView(new ArrayBuffer(8));

/** What rounding took from `left + right` to make `sum` (Knuth's two-sum). */
export function sumError(left: number, right: number, sum: number): number {
  const rightPart = sum - left;
  return left - (sum - rightPart) + (right - rightPart);
}

function addExtended(left: number, leftLow: number, right: number, rightLow: number): number {
  const highs = left + right;
  const highsError = sumError(left, right, highs);
  const lows = leftLow + rightLow;
  const middle = highsError + lows;
  const dust = sumError(leftLow, rightLow, lows) + sumError(highsError, lows, middle);
  const high = highs + middle;
  const highError = sumError(highs, middle, high);
  const low = highError + dust;
  const roundedLow = roundLow(high, low, sumError(highError, dust, low));
  const sum = high + roundedLow;
  leftOver[0] = roundedLow - (sum - high);
  return sum;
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
