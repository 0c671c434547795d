import { addressOf, loadVector, reserve } from "../shared/memory";
import { outline } from "./buffers";
import { LANES } from "./canvas";

/** A shape is cut into tiles of 17 squares each way. With up to 3 empty rows on top, one is 5 aligned vectors. */
const TILE_ROWS: i32 = 20;
export const TILE_BYTES: i32 = 4 * TILE_ROWS;

const rowsOfTile: StaticArray<i32> = reserve<i32>(LANES + TILE_ROWS);
/** The tile in each of 16 shifts to the right and 4 shifts down. */
export const shiftedTiles: StaticArray<i32> = reserve<i32>(16 * LANES * TILE_ROWS);

/** Fills `shiftedTiles`. The corner is counted from the shape's top left. */
export function cutTile(outlineLength: i32, firstColumn: i32, firstRow: i32): void {
  const middle = outline[0] - firstColumn;
  for (let row = -LANES; row < TILE_ROWS; row++) {
    const away = abs(firstRow + row + 1 - outlineLength);
    const reach = row >= 0 && row <= 16 && away < outlineLength ? outline[away] : -1;
    const left = max(middle - reach, 0);
    const right = min(middle + reach, 16);
    rowsOfTile[LANES + row] = left > right ? 0 : (2 << right) - (1 << left);
  }
  shiftTile();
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
