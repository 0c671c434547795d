import { addressOf, loadVector, reserve, storeVector } from "../shared/memory";
import { board } from "./buffers";
import { MAX_SIDE, mapHeight, mapWidth } from "./torus";

export const LANES: i32 = 4;

/**
 * A band of 32 columns every 16, so that a tile 17 columns wide lands in one band wherever it starts.
 * Band 0 stays empty. Shapes run past the right and bottom edges, and are folded back at the end.
 */
export const canvas: StaticArray<i32> = reserve<i32>((MAX_SIDE / 8 + 2) * (2 * MAX_SIDE + LANES));

/** From the canvas to `board`. `overhang` is how many rows may have run past the bottom. */
export function foldCanvas(bands: i32, stride: i32, overhang: i32): void {
  for (let band = 1; band < bands; band++) foldUp(band * stride, overhang);
  mergeBands(stride);
  for (let band = max(1, mapWidth >> 4); band < bands; band++)
    foldLeft(band * stride, 16 * (band - 1) - mapWidth);
}

/** Moves a band's rows from below the map to its top. */
function foldUp(top: i32, rows: i32): void {
  const words = canvas;
  const bottom = top + mapHeight;
  if (ASC_FEATURE_SIMD) {
    for (let y = 0; y < rows; y += LANES) {
      storeVector<i32>(
        words,
        top + y,
        v128.or(loadVector<i32>(words, top + y), loadVector<i32>(words, bottom + y)),
      );
    }
    storeVector<i32>(words, bottom, i32x4.splat(0));
    return;
  }
  for (let y = 0; y < rows; y++) words[top + y] |= words[bottom + y];
}

function columnsOnMap(left: i32): i32 {
  return -1 >>> max(left + 32 - mapWidth, 0);
}

/** Each band of the board overlaps three of the canvas. */
function mergeBands(stride: i32): void {
  const height = mapHeight;
  for (let left = 0; left < mapWidth; left += 32) {
    const onMap = columnsOnMap(left);
    const top = (1 + (left >> 4)) * stride;
    const target = (left >> 5) * height;
    if (ASC_FEATURE_SIMD) {
      const bandBytes = <usize>stride * sizeof<i32>();
      const mask = i32x4.splat(onMap);
      let from = addressOf<i32>(canvas, top);
      let to = addressOf<i32>(board, target);
      const end = to + <usize>height * sizeof<i32>();
      do {
        const before = i32x4.shr_u(v128.load(from - bandBytes), 16);
        const after = i32x4.shl(v128.load(from + bandBytes), 16);
        v128.store(to, v128.and(v128.or(v128.load(from), v128.or(before, after)), mask));
        from += 16;
        to += 16;
      } while (to < end);
      continue;
    }
    for (let y = 0, at = top; y < height; y++, at++) {
      board[target + y] = (canvas[at] | (canvas[at - stride] >>> 16) | (canvas[at + stride] << 16)) & onMap;
    }
  }
}

/** Adds a band of the canvas to the board, with its lowest bit at `column`. What is off the map is dropped. */
function foldLeft(top: i32, column: i32): void {
  const height = mapHeight;
  const source = canvas;
  const words = board;
  for (let left = max(column & ~31, 0); left < min(column + 32, mapWidth); left += 32) {
    const onMap = columnsOnMap(left);
    const up = max(column - left, 0);
    const down = max(left - column, 0);
    const target = (left >> 5) * height;
    if (ASC_FEATURE_SIMD) {
      const mask = i32x4.splat(onMap);
      let y = 0;
      do {
        const bits = v128.and(i32x4.shl(i32x4.shr_u(loadVector<i32>(source, top + y), down), up), mask);
        storeVector<i32>(words, target + y, v128.or(loadVector<i32>(words, target + y), bits));
        y += LANES;
      } while (y < height);
      continue;
    }
    for (let y = 0; y < height; y++) words[target + y] |= ((source[top + y] >>> down) << up) & onMap;
  }
}
