const SPACE = 0x20;
const ZERO = 0x30;
const BYTE_VALUES = 256;

/** "0 " to "255 ", each packed into one little-endian word so that it is written with one store. */
const WORDS: Uint32Array = new Uint32Array(BYTE_VALUES);
const WORD_LENGTHS: Uint8Array = new Uint8Array(BYTE_VALUES);
for (let value = 0; value < BYTE_VALUES; value++) {
  const word = `${value} `;
  WORD_LENGTHS[value] = word.length;
  for (let index = 0; index < word.length; index++) WORDS[value] |= word.charCodeAt(index) << (8 * index);
}

/** Builds a line of whole numbers, each followed by a space. It can be used again after `take`. */
export class NumberWriter {
  private readonly bytes: Buffer;
  private readonly view: DataView;
  private length: number = 0;

  constructor(maxCharacters: number) {
    this.bytes = Buffer.allocUnsafe(maxCharacters + Uint32Array.BYTES_PER_ELEMENT);
    this.view = new DataView(this.bytes.buffer, this.bytes.byteOffset, this.bytes.length);
  }

  /** From 0 to 255, which covers every coordinate and direction. */
  add(value: number): void {
    this.view.setUint32(this.length, WORDS[value], true);
    this.length += WORD_LENGTHS[value];
  }

  take(): string {
    const line = this.bytes.toString("latin1", 0, this.length);
    this.length = 0;
    return line;
  }
}

/** Stands for every number too large for a signed 32-bit integer. */
export const TOO_LARGE: number = 2 ** 31;

const encoder: TextEncoder = new TextEncoder();

/** Reads lines of whole numbers into a buffer that it keeps. */
export class NumberReader {
  private bytes: Uint8Array = new Uint8Array();
  private numbers: Uint32Array = new Uint32Array();

  /** Valid until the next call. Null if the line holds anything but digits and spaces. */
  read(line: string): Uint32Array | null {
    if (this.bytes.length <= line.length) {
      this.bytes = new Uint8Array(2 * line.length + 2);
      this.numbers = new Uint32Array(line.length + 1);
    }
    const { bytes, numbers } = this;
    const { length } = line;
    // A character outside ASCII starts with a byte that is no digit, within the first `length` bytes.
    encoder.encodeInto(line, bytes);
    bytes[length] = SPACE;
    let count = 0;
    for (let index = 0; index < length; index++) {
      if (bytes[index] === SPACE) continue;
      const start = index;
      let value = 0;
      for (let byte = bytes[index]; byte !== SPACE; byte = bytes[++index]) {
        const digit = byte - ZERO;
        if (digit >>> 0 > 9) return null;
        value = (value * 10 + digit) | 0;
      }
      const mayHaveWrapped = index - start > 9;
      numbers[count++] = mayHaveWrapped ? Math.min(Number(line.slice(start, index)), TOO_LARGE) : value;
    }
    return numbers.subarray(0, count);
  }
}
