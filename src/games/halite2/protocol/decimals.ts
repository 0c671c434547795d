/** An 80-bit float, given as a double and its rest, in the wire's 17 decimals. Doubles do all but close cases. */
import { Extended } from "../rules/imitation/extended.js";

const DECIMALS = 17;
const ZERO_TEXT: string = (0).toFixed(DECIMALS);
const LAST_PLACE = 1e-17;
const TWOS: number = 2 ** DECIMALS;
const FIVES: number = 5 ** DECIMALS;
/** From here up, what `tailOf` multiplies by `FIVES` fits a double. */
const LEAST_QUICK: number = 2 ** -6;
/** In last places. `tailOf` is off by less than a tenth of this. */
const DOUBT = 1e-3;

export function writeDecimal(high: number, low: number): string {
  if (high === 0) return ZERO_TEXT;
  const tail = tailOf(high, low);
  if (!isClear(high, tail)) return Extended.of(high, low).toFixed(DECIMALS);
  const places = BigInt(Math.floor(high * TWOS)) * BigInt(FIVES) + BigInt(Math.round(tail));
  const digits = String(places).padStart(DECIMALS + 1, "0");
  return `${digits.slice(0, -DECIMALS)}.${digits.slice(-DECIMALS)}`;
}

/** The double that a bot reads. It is `high`, unless printing carries the value past halfway to the next. */
export function asRead(high: number, low: number): number {
  if (high + (low + LAST_PLACE) === high + (low - LAST_PLACE)) return high;
  const tail = tailOf(high, low);
  const printedLow = low + (Math.round(tail) - tail) * LAST_PLACE;
  const least = high + (printedLow - DOUBT * LAST_PLACE);
  const most = high + (printedLow + DOUBT * LAST_PLACE);
  return least === most && isClear(high, tail) ? least : Number(writeDecimal(high, low));
}

/** In last places, what the value has beyond a whole number of 2^-17, which prints exactly. */
function tailOf(high: number, low: number): number {
  return (high * TWOS - Math.floor(high * TWOS) + low * TWOS) * FIVES;
}

function isClear(high: number, tail: number): boolean {
  return high >= LEAST_QUICK && Math.abs(Math.round(tail) - tail) < 0.5 - DOUBT;
}
