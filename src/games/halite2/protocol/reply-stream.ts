const SPACE = 32;
const MINUS = 45;
const ZERO = 48;
const MAX_SHORT = 0xffff;
const MAX_ID: bigint = 2n ** 64n - 1n;

/**
 * Reads a reply as a C++ stream does. A minus sign wraps round, a number that is too large becomes the
 * largest, and a missing one becomes 0. After either of the last two, the rest of the line is silently lost.
 */
export class ReplyStream {
  private next: number = 0;
  private hasFailed: boolean = false;
  private isNegative: boolean = false;
  private digitsStart: number = 0;

  constructor(private readonly line: string) {}

  /** How much has been read, or -1 once the stream has failed or a number has run into the end. */
  get offset(): number {
    return this.hasFailed ? -1 : this.next;
  }

  /** The empty string at the end. */
  readLetter(): string {
    this.skipSpaces();
    return this.hasFailed ? "" : this.line[this.next++];
  }

  readShort(): number {
    const magnitude = this.readMagnitude();
    if (magnitude <= MAX_SHORT) return (this.isNegative ? -magnitude : magnitude) & MAX_SHORT;
    this.hasFailed = true;
    return MAX_SHORT;
  }

  readId(): number | bigint {
    const magnitude = this.readMagnitude();
    if (magnitude === 0 || (!this.isNegative && magnitude <= Number.MAX_SAFE_INTEGER)) return magnitude;
    const exact = magnitude < 2 ** 65 ? BigInt(this.line.slice(this.digitsStart, this.next)) : MAX_ID + 1n;
    if (exact > MAX_ID) {
      this.hasFailed = true;
      return MAX_ID;
    }
    const id = BigInt.asUintN(64, this.isNegative ? -exact : exact);
    return id <= Number.MAX_SAFE_INTEGER ? Number(id) : id;
  }

  private skipSpaces(): void {
    const { line } = this;
    let { next } = this;
    while (next < line.length && line.charCodeAt(next) === SPACE) next++;
    this.next = next;
    if (next >= line.length) this.hasFailed = true;
  }

  private readMagnitude(): number {
    this.skipSpaces();
    if (this.hasFailed) return 0;
    const { line } = this;
    this.isNegative = line.charCodeAt(this.next) === MINUS;
    this.digitsStart = this.isNegative ? this.next + 1 : this.next;
    let magnitude = 0;
    let end = this.digitsStart;
    for (; end < line.length; end++) {
      const digit = line.charCodeAt(end) - ZERO;
      if (digit < 0 || digit > 9) break;
      magnitude = magnitude * 10 + digit;
    }
    this.next = end;
    this.hasFailed = end === this.digitsStart || end === line.length;
    return magnitude;
  }
}
