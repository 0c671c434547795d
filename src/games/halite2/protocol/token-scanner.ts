import { BATCH_SIZE, type Exports, PADDING, TEXT_SIZE, WHOLE_COUNT } from "#wasm/halite2/wire";
import { InputError } from "../../../core/errors.js";
import { printable } from "../../../core/text.js";
import { type BodiesBuilder, SHIP_STATUSES } from "../sdk/bodies.js";

const SPACE = 32;
const ZERO = 48;
const MAX_WHOLE_DIGITS = 15;
const DECIMAL: RegExp = /^-?\d+(\.\d+)?(e[+-]?\d+)?$/i;

const encoder: TextEncoder = new TextEncoder();

/**
 * Reads the numbers of one line without splitting it, until the next scanner is made. The kernel reads what
 * the engine writes, and any other spelling is read here. `field` names the number in an error.
 */
export class TokenScanner {
  private readonly line: string;
  private readonly wire: Exports;
  /** How much of the line the kernel has. Up to a character that is not ASCII, which is an error, positions agree. */
  private readonly copied: number;
  /** 0, or just after a token. */
  private position: number = 0;

  constructor(line: string, wire: Exports) {
    this.line = line;
    this.wire = wire;
    this.copied = encoder.encodeInto(line, wire.text.subarray(0, TEXT_SIZE)).written;
    wire.text.fill(0, this.copied, this.copied + PADDING);
  }

  wholeNumber(field: string): number {
    const { line } = this;
    const start = this.skipSpaces();
    let end = start;
    let value = 0;
    for (; end < line.length && line.charCodeAt(end) !== SPACE; end++) {
      const digit = line.charCodeAt(end) - ZERO;
      if (digit < 0 || digit > 9) this.refuse(field, start);
      value = value * 10 + digit;
    }
    if (end === start || end - start > MAX_WHOLE_DIGITS) this.refuse(field, start);
    this.position = end;
    return value;
  }

  /** Exactly `Number(token)`. */
  decimal(field: string): number {
    const usual = this.position < this.copied ? this.wire.readDecimal(this.position) : -1;
    if (usual >= 0) {
      this.position = this.wire.end();
      return usual;
    }
    const start = this.skipSpaces();
    const token = this.tokenAt(start);
    const value = Number(token);
    if (!DECIMAL.test(token) || !Number.isFinite(value)) this.refuse(field, start);
    this.position = start + token.length;
    return value;
  }

  /** Adds the next ships, up to `most`, for as long as they are spelt as usual. Returns how many. */
  usualShips(owner: number, most: number, bodies: BodiesBuilder): number {
    if (this.position >= this.copied) return 0;
    const { wire } = this;
    const { wholes, places } = wire;
    const count = wire.readShips(this.position, Math.min(most, BATCH_SIZE));
    this.position = wire.end();
    for (let ship = 0, at = 0; ship < count; ship++, at += WHOLE_COUNT) {
      const x = places[2 * ship];
      const y = places[2 * ship + 1];
      const status = SHIP_STATUSES[wholes[at + 2]];
      bodies.addShip(wholes[at], owner, x, y, wholes[at + 1], status, wholes[at + 3], wholes[at + 4]);
    }
    return count;
  }

  expectEnd(): void {
    const start = this.skipSpaces();
    if (start < this.line.length) this.refuse("the end of the line", start);
  }

  private skipSpaces(): number {
    const { line } = this;
    while (this.position < line.length && line.charCodeAt(this.position) === SPACE) this.position++;
    return this.position;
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
