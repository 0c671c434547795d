const SPACE = 32;
const THRUST: number = "t".charCodeAt(0);
const DOCK: number = "d".charCodeAt(0);
const UNDOCK: number = "u".charCodeAt(0);
/** A letter and two ids, with their spaces. In a scene an id may be any number. */
const LONGEST_ORDER = 56;
/** For each number under 1,000, its three digits as the bytes of one word, the first in the lowest. */
const DIGITS: Int32Array = new Int32Array(1000).map(
  (_zero: number, value: number): number =>
    0x303030 + ((value / 100) | (((value / 10) % 10) << 8) | ((value % 10) << 16)),
);

const encoder: TextEncoder = new TextEncoder();
const decoder: TextDecoder = new TextDecoder();
let spareBytes: Uint8Array = new Uint8Array(0);

/** Writes a reply as bytes, several times faster than joining strings. Valid until the next writer is made. */
export class ReplyWriter {
  private readonly bytes: Uint8Array;
  private readonly words: DataView;
  private length: number = 0;

  constructor(mostOrders: number) {
    if (spareBytes.length < mostOrders * LONGEST_ORDER)
      spareBytes = new Uint8Array(2 * mostOrders * LONGEST_ORDER);
    this.bytes = spareBytes;
    this.words = new DataView(spareBytes.buffer);
  }

  thrust(shipId: number, thrust: number, angle: number): void {
    this.length = this.small(this.small(this.begin(THRUST, shipId), thrust), angle);
  }

  dock(shipId: number, planetId: number): void {
    this.length = this.number(this.begin(DOCK, shipId), planetId);
  }

  undock(shipId: number): void {
    this.length = this.begin(UNDOCK, shipId);
  }

  text(): string {
    return decoder.decode(this.bytes.subarray(1, this.length));
  }

  // Each of these returns where what it wrote ends.
  private begin(letter: number, shipId: number): number {
    this.words.setUint16(this.length, SPACE | (letter << 8), true);
    return this.number(this.length + 2, shipId);
  }

  private number(start: number, value: number): number {
    if (value < 0 || value >= 1e6 || (value | 0) !== value)
      return start + encoder.encodeInto(` ${value}`, this.bytes.subarray(start)).written;
    if (value < 1000) return this.small(start, value);
    const end = this.small(start, (value / 1000) | 0);
    this.words.setInt32(end, DIGITS[value % 1000], true);
    return end + 3;
  }

  /** A space and a number under 1,000. Leading zeros are shifted out, which spares a branch. */
  private small(start: number, value: number): number {
    const zeros = ((value - 100) >>> 31) + ((value - 10) >>> 31);
    this.words.setInt32(start, SPACE | ((DIGITS[value] >> (8 * zeros)) << 8), true);
    return start + 4 - zeros;
  }
}
