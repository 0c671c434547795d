import { boardWords, type Outline, type Squares } from "../kernels.js";
import { MAX_SIDE, type Size } from "../torus.js";

// The canvas has a band of 32 columns every 16, so that a strip of up to 17 columns lands in one band
// wherever it starts. Shapes run past the right and bottom edges, and are folded back at the end.
const canvas: Int32Array = new Int32Array((MAX_SIDE / 8) * 2 * MAX_SIDE);
const strip: Int32Array = new Int32Array(MAX_SIDE + 1);

export function stamp(size: Size, centres: Squares, outline: Outline): Int32Array {
  const { width, height } = size;
  const rows = 2 * outline.length - 1;
  const stride = height + rows - 1;
  const strips = Math.max(1, (2 * outline[0] + 15) >> 4);
  const bands = ((width - 1) >> 4) + strips;
  canvas.fill(0, 0, bands * stride);
  for (let index = 0; index < strips; index++) {
    cutStrip(outline, 16 * index);
    paint(size, centres, outline, index * stride, stride);
  }
  const board = new Int32Array(boardWords(size));
  for (let band = 0; band < bands; band++) {
    const top = band * stride;
    for (let y = 0; y < rows - 1; y++) canvas[top + y] |= canvas[top + height + y];
    copyBand(size, board, top, 16 * band);
    copyBand(size, board, top, 16 * band - width);
  }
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
  const rows = 2 * up + 1;
  for (let index = 0; index < centres.length; index++) {
    const y = (centres[index] / width) | 0;
    const x = centres[index] - y * width;
    const left = x < across ? x - across + width : x - across;
    const top = offset + (left >> 4) * stride + (y < up ? y - up + height : y - up);
    const shift = left & 15;
    for (let row = 0; row < rows; row++) canvas[top + row] |= strip[row] << shift;
  }
}

/** Adds a band of the canvas to the board, with its lowest bit at `column`. What is off the map is dropped. */
function copyBand({ width, height }: Size, board: Int32Array, top: number, column: number): void {
  for (let left = Math.max(column & ~31, 0); left < Math.min(column + 32, width); left += 32) {
    const onMap = -1 >>> Math.max(left + 32 - width, 0);
    const up = Math.max(column - left, 0);
    const down = Math.max(left - column, 0);
    const target = (left >> 5) * height;
    for (let y = 0; y < height; y++) board[target + y] |= ((canvas[top + y] >>> down) << up) & onMap;
  }
}
