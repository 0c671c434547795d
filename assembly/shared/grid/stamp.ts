import { addressOf, fillBytes, loadVector, reserve, storeVector } from "../memory";
import { firstList, outline } from "./buffers";
import { canvas, foldCanvas, LANES } from "./canvas";
import { MAX_AREA, mapHeight, mapWidth } from "./torus";

/** A shape is cut into tiles of 17 squares each way. With up to 3 empty rows on top, one is 5 aligned vectors. */
const TILE_ROWS: i32 = 20;
const TILE_BYTES: i32 = 4 * TILE_ROWS;

const rowsOfTile: StaticArray<i32> = reserve<i32>(LANES + TILE_ROWS);
/** The tile in each of 16 shifts to the right and 4 shifts down. */
const shiftedTiles: StaticArray<i32> = reserve<i32>(16 * LANES * TILE_ROWS);
/** For each centre, the address of its shifted tile, and how far into the canvas that goes, in bytes. */
const tileAddresses: StaticArray<u32> = reserve<u32>(MAX_AREA);
const canvasOffsets: StaticArray<u32> = reserve<u32>(MAX_AREA);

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
  locate(centreCount, outline[0], outlineLength - 1, stride);
  for (let column = 0; column < across; column++) {
    for (let row = 0; row < down; row++) {
      cutTile(outlineLength, 16 * column, 16 * row);
      shiftTile();
      paint(centreCount, addressOf<i32>(canvas, (1 + column) * stride + 16 * row));
    }
  }
  foldCanvas(bands, stride, 2 * outlineLength - 2);
}

function wrapNegative(values: v128, size: v128): v128 {
  return i32x4.add(values, v128.and(size, i32x4.shr_s(values, 31)));
}

/** Finds the top left corner of each shape, four at a time. */
function locate(centreCount: i32, across: i32, up: i32, stride: i32): void {
  const width = i32x4.splat(mapWidth);
  const height = i32x4.splat(mapHeight);
  const perColumn = f32x4.splat(1 / <f32>mapWidth);
  const tiles = i32x4.splat(<i32>addressOf<i32>(shiftedTiles, 0));
  for (let index = 0; index < centreCount; index += LANES) {
    const squares = loadVector<i32>(firstList, index);
    // Half a square is far more than f32 can be wrong by, so the row is exact.
    const y = i32x4.trunc_sat_f32x4_s(
      f32x4.mul(f32x4.add(f32x4.convert_i32x4_s(squares), f32x4.splat(0.5)), perColumn),
    );
    const x = i32x4.sub(squares, i32x4.mul(y, width));
    const left = inline.always(wrapNegative(i32x4.sub(x, i32x4.splat(across)), width));
    const top = inline.always(wrapNegative(i32x4.sub(y, i32x4.splat(up)), height));
    const down = v128.and(top, i32x4.splat(LANES - 1));
    const shift = i32x4.add(i32x4.shl(v128.and(left, i32x4.splat(15)), 2), down);
    const word = i32x4.add(i32x4.mul(i32x4.shr_u(left, 4), i32x4.splat(stride)), i32x4.sub(top, down));
    storeVector<u32>(tileAddresses, index, i32x4.add(tiles, i32x4.mul(shift, i32x4.splat(TILE_BYTES))));
    storeVector<u32>(canvasOffsets, index, i32x4.shl(word, 2));
  }
}

/** The corner is counted from the shape's top left. */
function cutTile(outlineLength: i32, firstColumn: i32, firstRow: i32): void {
  const middle = outline[0] - firstColumn;
  for (let row = -LANES; row < TILE_ROWS; row++) {
    const away = abs(firstRow + row + 1 - outlineLength);
    const reach = row >= 0 && row <= 16 && away < outlineLength ? outline[away] : -1;
    const left = max(middle - reach, 0);
    const right = min(middle + reach, 16);
    rowsOfTile[LANES + row] = left > right ? 0 : (2 << right) - (1 << left);
  }
}

function shiftTile(): void {
  for (let down = 0; down < LANES; down++) {
    for (let row = 0; row < TILE_ROWS; row += LANES) {
      let bits = loadVector<i32>(rowsOfTile, LANES + row - down);
      let to = addressOf<i32>(shiftedTiles, down * TILE_ROWS + row);
      for (let right = 0; right < 16; right += 4, to += 16 * TILE_BYTES) {
        v128.store(to, bits);
        v128.store(to, i32x4.shl(bits, 1), 4 * TILE_BYTES);
        v128.store(to, i32x4.shl(bits, 2), 8 * TILE_BYTES);
        v128.store(to, i32x4.shl(bits, 3), 12 * TILE_BYTES);
        bits = i32x4.shl(bits, 4);
      }
    }
  }
}

function paint(centreCount: i32, origin: usize): void {
  const addresses = tileAddresses;
  const offsets = canvasOffsets;
  for (let index = 0; index < centreCount; index++) {
    const from = <usize>addresses[index];
    const to = origin + <usize>offsets[index];
    v128.store(to, v128.or(v128.load(to), v128.load(from)));
    v128.store(to, v128.or(v128.load(to, 16), v128.load(from, 16)), 16);
    v128.store(to, v128.or(v128.load(to, 32), v128.load(from, 32)), 32);
    v128.store(to, v128.or(v128.load(to, 48), v128.load(from, 48)), 48);
    v128.store(to, v128.or(v128.load(to, 64), v128.load(from, 64)), 64);
  }
}
