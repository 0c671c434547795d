import { addressOf, fillBytes, loadVector, reserve, storeVector } from "../shared/memory";
import { firstList, outline } from "./buffers";
import { canvas, foldCanvas, LANES } from "./canvas";
import { cutTile, shiftedTiles, TILE_BYTES } from "./tiles";
import { MAX_AREA, MAX_SIDE, mapHeight, mapWidth, rowOf } from "./torus";

// The hot loops here and in canvas.ts test last: V8 hoists constants only out of a loop that is sure to run.

/** For each centre, the address of its shifted tile, and how far into the canvas that goes, in bytes. */
const tileAddresses: StaticArray<u32> = reserve<u32>(MAX_AREA);
const canvasOffsets: StaticArray<u32> = reserve<u32>(MAX_AREA);
/** Without SIMD a shape is cut only into strips: 17 columns of each of its upper rows. */
const strip: StaticArray<i32> = reserve<i32>(MAX_SIDE);

function tilesAcross(reach: i32): i32 {
  return max(1, (2 * reach + 15) >> 4);
}

/** From the centres in `firstList` to `board`. */
export function stamp(centreCount: i32, outlineLength: i32): void {
  const across = tilesAcross(outline[0]);
  const down = tilesAcross(outlineLength - 1);
  const stride = (mapHeight + 16 * down + 2 * LANES - 1) & -LANES;
  const bands = 1 + ((mapWidth - 1) >> 4) + across;
  fillBytes<i32>(canvas, (bands + 1) * stride, 0);
  if (ASC_FEATURE_SIMD) {
    locate(centreCount, outline[0], outlineLength - 1, stride);
    for (let column = 0; column < across; column++) {
      for (let row = 0; row < down; row++) {
        cutTile(outlineLength, 16 * column, 16 * row);
        paint(centreCount, addressOf<i32>(canvas, (1 + column) * stride + 16 * row));
      }
    }
  } else {
    for (let column = 0; column < across; column++) {
      cutStrip(outlineLength, 16 * column);
      paintStrip(centreCount, outlineLength - 1, (1 + column) * stride, stride);
    }
  }
  foldCanvas(bands, stride, 2 * outlineLength - 2);
}

function wrapNegative(values: v128, size: v128): v128 {
  return i32x4.add(values, v128.and(size, i32x4.shr_s(values, 31)));
}

/** For factors below 32,768, and quicker than a full multiplication. */
function times(values: v128, factors: v128): v128 {
  return i32x4.dot_i16x8_s(values, factors);
}

/** The nearest whole number, which adding 1.5 * 2^23 leaves in a float's low bits. */
function rounded(values: v128): v128 {
  const magic = f32x4.splat(0xc00000);
  return i32x4.sub(f32x4.add(values, magic), magic);
}

/** Finds the top left corner of each shape, four at a time. */
function locate(centreCount: i32, across: i32, up: i32, stride: i32): void {
  const centres = firstList;
  const addresses = tileAddresses;
  const offsets = canvasOffsets;
  const width = i32x4.splat(mapWidth);
  const height = i32x4.splat(mapHeight);
  const perColumn = f32x4.splat(1 / <f32>mapWidth);
  // Measured from the middle of a row, no square is near enough to a tie for f32 to round it wrongly.
  const middle = f32x4.splat(<f32>(mapWidth - 1) / 2);
  const tiles = i32x4.splat(<i32>addressOf<i32>(shiftedTiles, 0));
  let index = 0;
  do {
    const squares = loadVector<i32>(centres, index);
    const y = inline.always(rounded(f32x4.mul(f32x4.sub(f32x4.convert_i32x4_s(squares), middle), perColumn)));
    const x = i32x4.sub(squares, times(y, width));
    const left = inline.always(wrapNegative(i32x4.sub(x, i32x4.splat(across)), width));
    const top = inline.always(wrapNegative(i32x4.sub(y, i32x4.splat(up)), height));
    const down = v128.and(top, i32x4.splat(LANES - 1));
    const shift = i32x4.add(i32x4.shl(v128.and(left, i32x4.splat(15)), 2), down);
    const word = i32x4.add(times(i32x4.shr_u(left, 4), i32x4.splat(stride)), i32x4.sub(top, down));
    storeVector<u32>(addresses, index, i32x4.add(tiles, times(shift, i32x4.splat(TILE_BYTES))));
    storeVector<u32>(offsets, index, i32x4.shl(word, 2));
    index += LANES;
  } while (index < centreCount);
}

function paint(centreCount: i32, origin: usize): void {
  const addresses = tileAddresses;
  const offsets = canvasOffsets;
  if (centreCount === 0) return;
  let index = 0;
  do {
    const from = <usize>addresses[index];
    const to = origin + <usize>offsets[index];
    v128.store(to, v128.or(v128.load(to), v128.load(from)));
    v128.store(to, v128.or(v128.load(to, 16), v128.load(from, 16)), 16);
    v128.store(to, v128.or(v128.load(to, 32), v128.load(from, 32)), 32);
    v128.store(to, v128.or(v128.load(to, 48), v128.load(from, 48)), 48);
    v128.store(to, v128.or(v128.load(to, 64), v128.load(from, 64)), 64);
  } while (++index < centreCount);
}

/** The columns are counted from the shape's left edge. */
function cutStrip(outlineLength: i32, firstColumn: i32): void {
  const middle = outline[0] - firstColumn;
  for (let row = 0; row < outlineLength; row++) {
    const reach = outline[outlineLength - 1 - row];
    const left = max(middle - reach, 0);
    const right = min(middle + reach, 16);
    strip[row] = left > right ? 0 : (2 << right) - (1 << left);
  }
}

function paintStrip(centreCount: i32, up: i32, origin: i32, stride: i32): void {
  const width = mapWidth;
  const height = mapHeight;
  const across = outline[0];
  for (let index = 0; index < centreCount; index++) {
    const y = rowOf(firstList[index]);
    const x = firstList[index] - y * width;
    const left = x < across ? x - across + width : x - across;
    const top = origin + (left >> 4) * stride + (y < up ? y - up + height : y - up);
    const shift = left & 15;
    // The shape is the same upside down, so each of its rows serves twice.
    for (let row = 0, mirror = top + 2 * up; row <= up; row++, mirror--) {
      const bits = strip[row] << shift;
      canvas[top + row] |= bits;
      canvas[mirror] |= bits;
    }
  }
}
