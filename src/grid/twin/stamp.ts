import type { Size } from "../../core/match.js";
import { newBoard } from "../board-pool.js";
import type { Outline, Squares } from "../kernels.js";
import { MAX_SIDE } from "../torus.js";

// The canvas has a band of 32 columns every 16, so that a strip of 17 columns lands in one band wherever it
// starts. Band 0 stays empty. Shapes run past the right and bottom edges, and are folded back at the end.
const canvas: Int32Array = new Int32Array((MAX_SIDE / 8 + 2) * 2 * MAX_SIDE);
const strip: Int32Array = new Int32Array(MAX_SIDE + 1);

export function stamp(size: Size, centres: Squares, outline: Outline): Int32Array {
  const { width, height } = size;
  const overhang = 2 * outline.length - 2;
  const stride = height + overhang;
  const strips = Math.max(1, (2 * outline[0] + 15) >> 4);
  const bands = 1 + ((width - 1) >> 4) + strips;
  canvas.fill(0, 0, (bands + 1) * stride);
  for (let index = 0; index < strips; index++) {
    cutStrip(outline, 16 * index);
    paint(size, centres, outline, (1 + index) * stride, stride);
  }
  for (let top = stride; top < bands * stride; top += stride) {
    for (let y = 0; y < overhang; y++) canvas[top + y] |= canvas[top + height + y];
  }
  const board = mergeBands(size, stride);
  for (let band = 1; band < bands; band++) foldLeft(size, board, band * stride, 16 * (band - 1) - width);
  return board;
}

/** Takes 17 columns of the shape, counted from its left edge. */
function cutStrip(outline: Outline, firstColumn: number): void {
  const middle = outline[0] - firstColumn;
  for (let row = 0; row < 2 * outline.length - 1; row++) {
    const reach = outline[Math.abs(row + 1 - outline.length)];
    const left = Math.max(middle - reach, 0);
    const right = Math.min(middle + reach, 16);
    strip[row] = left > right ? 0 : (2 << right) - (1 << left);
  }
}

function paint(
  { width, height }: Size,
  centres: Squares,
  outline: Outline,
  offset: number,
  stride: number,
): void {
  const across = outline[0];
  const up = outline.length - 1;
  for (let index = 0; index < centres.length; index++) {
    const y = (centres[index] / width) | 0;
    const x = centres[index] - y * width;
    const left = x < across ? x - across + width : x - across;
    const top = offset + (left >> 4) * stride + (y < up ? y - up + height : y - up);
    const shift = left & 15;
    // The shape is the same upside down, so each of its rows serves twice.
    for (let row = 0, mirror = top + 2 * up; row <= up; row++, mirror--) {
      const bits = strip[row] << shift;
      canvas[top + row] |= bits;
      canvas[mirror] |= bits;
    }
  }
}

function columnsOnMap(left: number, width: number): number {
  return (-1 >>> Math.max(left + 32 - width, 0)) | 0;
}

/** Each band of the board overlaps three of the canvas. */
function mergeBands(size: Size, stride: number): Int32Array {
  const { width, height } = size;
  const board = newBoard(size);
  for (let left = 0; left < width; left += 32) {
    const onMap = columnsOnMap(left, width);
    const top = (1 + (left >> 4)) * stride;
    const target = (left >> 5) * height;
    for (let y = 0, at = top; y < height; y++, at++) {
      board[target + y] = (canvas[at] | (canvas[at - stride] >>> 16) | (canvas[at + stride] << 16)) & onMap;
    }
  }
  return board;
}

/** Adds a band of the canvas to the board, with its lowest bit at `column`. What is off the map is dropped. */
function foldLeft({ width, height }: Size, board: Int32Array, top: number, column: number): void {
  for (let left = Math.max(column & ~31, 0); left < Math.min(column + 32, width); left += 32) {
    const onMap = columnsOnMap(left, width);
    const up = Math.max(column - left, 0);
    const down = Math.max(left - column, 0);
    const target = (left >> 5) * height;
    for (let y = 0; y < height; y++) board[target + y] |= ((canvas[top + y] >>> down) << up) & onMap;
  }
}
