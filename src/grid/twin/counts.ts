import type { Size } from "../../core/match.js";
import { countBits } from "../bitboard.js";
import type { Outline, Squares } from "../kernels.js";

/** On a map of even height the farthest row is as far up as down, and must count once. */
function lowestRow(outline: Outline, height: number): number {
  return Math.min(outline.length - 1, height - outline.length);
}

function wrapOnce(value: number, size: number): number {
  if (value < 0) return value + size;
  return value >= size ? value - size : value;
}

/** Marks where each row of each shape starts and ends, then adds the marks up along the rows. */
export function coverage({ width, height }: Size, centres: Squares, outline: Outline): Int32Array {
  const counts = new Int32Array(width * height);
  const lowest = lowestRow(outline, height);
  for (let index = 0; index < centres.length; index++) {
    const y = (centres[index] / width) | 0;
    const x = centres[index] - y * width;
    for (let down = 1 - outline.length; down <= lowest; down++) {
      const reach = outline[Math.abs(down)];
      const row = wrapOnce(y + down, height) * width;
      const left = wrapOnce(x - reach, width);
      const end = left + Math.min(2 * reach + 1, width);
      counts[row + left]++;
      if (end >= width) counts[row]++;
      counts[row + wrapOnce(end, width)]--;
    }
  }
  for (let row = 0; row < counts.length; row += width) {
    let running = 0;
    for (let square = row; square < row + width; square++) {
      running += counts[square];
      counts[square] = running;
    }
  }
  return counts;
}

export function countAround(
  { width, height }: Size,
  board: Int32Array,
  centres: Squares,
  outline: Outline,
): Int32Array {
  const counts = new Int32Array(centres.length);
  const lowest = lowestRow(outline, height);
  for (let index = 0; index < centres.length; index++) {
    const y = (centres[index] / width) | 0;
    const x = centres[index] - y * width;
    let count = 0;
    for (let down = 1 - outline.length; down <= lowest; down++) {
      const reach = outline[Math.abs(down)];
      const row = wrapOnce(y + down, height);
      let left = wrapOnce(x - reach, width);
      for (let remaining = Math.min(2 * reach + 1, width); remaining > 0; ) {
        const run = Math.min(remaining, 32 - (left & 31), width - left);
        count += countBits((board[(left >> 5) * height + row] >>> left) << (32 - run));
        remaining -= run;
        left = wrapOnce(left + run, width);
      }
    }
    counts[index] = count;
  }
  return counts;
}
