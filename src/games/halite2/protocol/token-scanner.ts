import { InputError } from "../../../core/errors.js";
import { printable } from "../../../core/text.js";

const END = 0;
const SPACE = 32;
const POINT = 46;
const ZERO = 48;

/** The engine prints 17 decimals. They are read in two runs, each of which fits a 32-bit integer. */
const HIGH_DIGITS = 9;
const LOW_DIGITS = 8;
/** More than the rounding error of a fraction that is put together from those two runs. */
const FRACTION_ERROR: number = 2 ** -52;
const MAX_WHOLE_DIGITS = 15;
const DECIMAL: RegExp = /^-?\d+(\.\d+)?(e[+-]?\d+)?$/i;

const encoder: TextEncoder = new TextEncoder();
let spareBytes: Uint8Array = new Uint8Array(0);

/**
 * A line that arrived in chunks is several times slower to index than its bytes. Up to the first character
 * that is not ASCII, which is an error anyway, both have the same positions. Valid until the next call.
 */
function bytesOf(line: string): Uint8Array {
  if (spareBytes.length < line.length + 1) spareBytes = new Uint8Array(2 * line.length + 1);
  spareBytes[Math.min(encoder.encodeInto(line, spareBytes).written, line.length)] = END;
  return spareBytes;
}

/** Reads the numbers of one line without splitting it. `field` names the number in an error. */
export class TokenScanner {
  private readonly line: string;
  private readonly bytes: Uint8Array;
  private position: number = 0;

  constructor(line: string) {
    this.line = line;
    this.bytes = bytesOf(line);
  }

  wholeNumber(field: string): number {
    const start = this.skipSpaces();
    const value = this.digits(MAX_WHOLE_DIGITS);
    if (this.position === start || !this.isAtTokenEnd()) this.refuse(field, start);
    return value;
  }

  /** Exactly `Number(token)`, which takes several times as long and so is only asked in doubtful cases. */
  decimal(field: string): number {
    const start = this.skipSpaces();
    const whole = this.digits(MAX_WHOLE_DIGITS);
    const point = this.position;
    if (point === start || this.bytes[point] !== POINT) return this.anyDecimal(field, start);
    this.position++;
    const fraction = this.digits(HIGH_DIGITS) / 1e9 + this.digits(LOW_DIGITS) / 1e17;
    const isUsual = this.position === point + 1 + HIGH_DIGITS + LOW_DIGITS && this.isAtTokenEnd();
    if (!isUsual) return this.anyDecimal(field, start);
    if (fraction === 0) return whole;
    // Rounding keeps order: if both ends of the error interval round alike, so does the true value.
    const lowest = whole + (fraction - FRACTION_ERROR);
    const highest = whole + (fraction + FRACTION_ERROR);
    return lowest === highest ? lowest : Number(this.line.slice(start, this.position));
  }

  expectEnd(): void {
    const start = this.skipSpaces();
    if (start < this.line.length) this.refuse("the end of the line", start);
  }

  private anyDecimal(field: string, start: number): number {
    const token = this.tokenAt(start);
    const value = Number(token);
    if (!DECIMAL.test(token) || !Number.isFinite(value)) this.refuse(field, start);
    this.position = start + token.length;
    return value;
  }

  private digits(maxCount: number): number {
    const { bytes } = this;
    const end = this.position + maxCount;
    let value = 0;
    let position = this.position;
    for (; position < end; position++) {
      const digit = bytes[position] - ZERO;
      if (digit < 0 || digit > 9) break;
      value = value * 10 + digit;
    }
    this.position = position;
    return value;
  }

  private skipSpaces(): number {
    while (this.bytes[this.position] === SPACE) this.position++;
    return this.position;
  }

  private isAtTokenEnd(): boolean {
    return this.bytes[this.position] === SPACE || this.position === this.line.length;
  }

  private tokenAt(start: number): string {
    const end = this.line.indexOf(" ", start);
    return this.line.slice(start, end < 0 ? undefined : end);
  }

  private refuse(field: string, start: number): never {
    const token = this.tokenAt(start);
    const found = token === "" ? "the end of the line" : `"${printable(token.slice(0, 40))}"`;
    throw new InputError(`expected ${field} at column ${start + 1}, but found ${found}`);
  }
}
