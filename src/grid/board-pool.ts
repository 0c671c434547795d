import type { Size } from "../core/match.js";

const SLAB_BYTES = 0x10000;

let slab: ArrayBuffer = new ArrayBuffer(0);
let used: number = 0;

/**
 * The words of a bitboard, all still to be written: bands of 32 columns, each one word a row, so that (x, y)
 * is bit `x & 31` of word `(x >> 5) * height + y`. A buffer for each board would slow a stamp by a tenth,
 * so boards are cut from slabs. No part of a slab is used twice, and `Bitboard` shows nobody its words.
 */
export function newBoard({ width, height }: Size): Int32Array {
  const words = ((width + 31) >> 5) * height;
  const bytes = words * Int32Array.BYTES_PER_ELEMENT;
  if (used + bytes > slab.byteLength) {
    slab = Buffer.allocUnsafeSlow(SLAB_BYTES).buffer;
    used = 0;
  }
  used += bytes;
  return new Int32Array(slab, used - bytes, words);
}
