const SPACE = 32;
const ZERO = 48;
const THRUST: number = "t".charCodeAt(0);
const DOCK: number = "d".charCodeAt(0);
const UNDOCK: number = "u".charCodeAt(0);
/** A letter and two ids, with their spaces. In a scene an id may be any number. */
const LONGEST_ORDER = 56;

const encoder: TextEncoder = new TextEncoder();
const decoder: TextDecoder = new TextDecoder();
let spareBytes: Uint8Array = new Uint8Array(0);

/** Writes a reply as bytes, several times faster than joining strings. Valid until the next writer is made. */
export class ReplyWriter {
  private readonly bytes: Uint8Array;
  private length: number = 0;

  constructor(mostOrders: number) {
    if (spareBytes.length < mostOrders * LONGEST_ORDER)
      spareBytes = new Uint8Array(2 * mostOrders * LONGEST_ORDER);
    this.bytes = spareBytes;
  }

  thrust(shipId: number, thrust: number, angle: number): void {
    this.begin(THRUST, shipId);
    this.number(thrust);
    this.number(angle);
  }

  dock(shipId: number, planetId: number): void {
    this.begin(DOCK, shipId);
    this.number(planetId);
  }

  undock(shipId: number): void {
    this.begin(UNDOCK, shipId);
  }

  text(): string {
    return decoder.decode(this.bytes.subarray(1, this.length));
  }

  private begin(letter: number, shipId: number): void {
    this.bytes[this.length++] = SPACE;
    this.bytes[this.length++] = letter;
    this.number(shipId);
  }

  private number(value: number): void {
    const { bytes } = this;
    let { length } = this;
    bytes[length++] = SPACE;
    if (value >= 0 && value < 1000 && (value | 0) === value) length = writeGroup(bytes, length, value);
    else if (value >= 0 && value < 1e6 && (value | 0) === value) {
      length = writeGroup(bytes, length, (value / 1000) | 0);
      length = writeGroup(bytes, length, 1000 + (value % 1000));
    } else length += encoder.encodeInto(String(value), bytes.subarray(length)).written;
    this.length = length;
  }
}

/** The last three digits, without leading zeros. One that is not kept is overwritten, which spares a branch. */
function writeGroup(bytes: Uint8Array, start: number, value: number): number {
  let end = start;
  bytes[end] = ZERO + (((value / 100) | 0) % 10);
  end += (99 - value) >>> 31;
  bytes[end] = ZERO + (((value / 10) | 0) % 10);
  end += (9 - value) >>> 31;
  bytes[end] = ZERO + (value % 10);
  return end + 1;
}
