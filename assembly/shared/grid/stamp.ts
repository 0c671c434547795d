import { fillBytes, loadVector, reserve, storeVector } from "../memory";
import { board, firstList, outline } from "./buffers";
import { MAX_SIDE, mapHeight, mapWidth, rowOf } from "./torus";

const LANES: i32 = 4;

// The canvas has a band of 32 columns every 16, so that a strip of up to 17 columns lands in one band
// wherever it starts. Shapes run past the right and bottom edges, and are folded back at the end.
const canvas: StaticArray<i32> = reserve<i32>((MAX_SIDE / 8) * (2 * MAX_SIDE + LANES));
const strip: StaticArray<i32> = reserve<i32>(MAX_SIDE + 1);

/** From the centres in `firstList` to `board`. */
export function stamp(centreCount: i32, outlineLength: i32): void {
  const height = mapHeight;
  const rows = 2 * outlineLength - 1;
  const stride = height + rows - 1 + LANES;
  const strips = max(1, (2 * outline[0] + 15) >> 4);
  const bands = ((mapWidth - 1) >> 4) + strips;
  fillBytes<i32>(canvas, bands * stride, 0);
  for (let index = 0; index < strips; index++) {
    cutStrip(outlineLength, 16 * index);
    paint(centreCount, outlineLength, index * stride, stride);
  }
  fillBytes<i32>(board, ((mapWidth + 31) >> 5) * height, 0);
  for (let band = 0; band < bands; band++) {
    const top = band * stride;
    for (let y = 0; y < rows - 1; y++) canvas[top + y] |= canvas[top + height + y];
    storeVector<i32>(canvas, top + height, i32x4.splat(0));
    copyBand(top, 16 * band);
    copyBand(top, 16 * band - mapWidth);
  }
}

/** Takes 17 columns of the shape, counted from its left edge. */
function cutStrip(outlineLength: i32, firstColumn: i32): void {
  const rows = 2 * outlineLength - 1;
  const middle = outline[0] - firstColumn;
  for (let row = 0; row < rows; row++) {
    const reach = outline[abs(row + 1 - outlineLength)];
    const left = max(middle - reach, 0);
    const right = min(middle + reach, 16);
    strip[row] = left > right ? 0 : (2 << right) - (1 << left);
  }
  storeVector<i32>(strip, rows, i32x4.splat(0));
}

function paint(centreCount: i32, outlineLength: i32, offset: i32, stride: i32): void {
  const width = mapWidth;
  const height = mapHeight;
  const target = canvas;
  const source = strip;
  const across = outline[0];
  const up = outlineLength - 1;
  const rows = 2 * up + 1;
  for (let index = 0; index < centreCount; index++) {
    const y = rowOf(firstList[index]);
    const x = firstList[index] - y * width;
    const left = x - across + select<i32>(width, 0, x < across);
    const top = offset + (left >> 4) * stride + y - up + select<i32>(height, 0, y < up);
    for (let row = 0; row < rows; row += LANES) {
      const bits = i32x4.shl(loadVector<i32>(source, row), left & 15);
      storeVector<i32>(target, top + row, v128.or(loadVector<i32>(target, top + row), bits));
    }
  }
}

/** Adds a band of the canvas to the board, with its lowest bit at `column`. What is off the map is dropped. */
function copyBand(top: i32, column: i32): void {
  const width = mapWidth;
  const height = mapHeight;
  const source = canvas;
  const words = board;
  for (let left = max(column & ~31, 0); left < min(column + 32, width); left += 32) {
    const onMap = i32x4.splat(-1 >>> max(left + 32 - width, 0));
    const up = max(column - left, 0);
    const down = max(left - column, 0);
    const target = (left >> 5) * height;
    for (let y = 0; y < height; y += LANES) {
      const bits = v128.and(i32x4.shl(i32x4.shr_u(loadVector<i32>(source, top + y), down), up), onMap);
      storeVector<i32>(words, target + y, v128.or(loadVector<i32>(words, target + y), bits));
    }
  }
}
