import { loadVector, storeVector } from "../shared/memory";
import { bytesIn, bytesOut, wordsOut } from "./buffers";
import { EAST, mapArea, mapWidth, NORTH, SOUTH, WEST, wrapOnce } from "./torus";

const ALL_STEPS: i32 = 0b11111;

function bitWhereEqual(square: i32, labels: v128, step: i32): v128 {
  return v128.and(i8x16.eq(loadVector<u8>(bytesIn, square), labels), i8x16.splat(1 << (<i8>step)));
}

function correctBit(square: i32, step: u8, isSet: bool): void {
  bytesOut[square] = (bytesOut[square] & ~(1 << step)) | (u8(isSet) << step);
}

/** From the labels in `bytesIn` to `bytesOut`. What spills past a row's end, the next row overwrites. */
export function neighbourMasks(label: i32): void {
  const width = mapWidth;
  const area = mapArea;
  for (let row = 0; row < area; row += width) {
    const above = wrapOnce(row - width, area);
    const below = wrapOnce(row + width, area);
    if (ASC_FEATURE_SIMD) {
      const labels = i8x16.splat(<i8>label);
      for (let x = 0; x < width; x += 16) {
        let masks = inline.always(bitWhereEqual(row + x, labels, 0));
        masks = v128.or(masks, inline.always(bitWhereEqual(above + x, labels, NORTH)));
        masks = v128.or(masks, inline.always(bitWhereEqual(row + x + 1, labels, EAST)));
        masks = v128.or(masks, inline.always(bitWhereEqual(below + x, labels, SOUTH)));
        masks = v128.or(masks, inline.always(bitWhereEqual(row + x - 1, labels, WEST)));
        storeVector<u8>(bytesOut, row + x, masks);
      }
      const last = row + width - 1;
      correctBit(row, <u8>WEST, <i32>bytesIn[last] === label);
      correctBit(last, <u8>EAST, <i32>bytesIn[row] === label);
      continue;
    }
    let west = i32(<i32>bytesIn[row + width - 1] === label);
    let here = i32(<i32>bytesIn[row] === label);
    for (let x = 0; x < width; x++) {
      const east = i32(<i32>bytesIn[x + 1 === width ? row : row + x + 1] === label);
      const north = i32(<i32>bytesIn[above + x] === label);
      const south = i32(<i32>bytesIn[below + x] === label);
      bytesOut[row + x] = <u8>(here | (north << NORTH) | (east << EAST) | (south << SOUTH) | (west << WEST));
      west = here;
      here = east;
    }
  }
}

/** Lists the squares in `wordsOut` and returns their number. */
export function borders(label: i32, isInside: bool): i32 {
  neighbourMasks(label);
  const area = mapArea;
  const found = wordsOut;
  // Seen from inside, the squares that lack the label are the ones to look for.
  const flip = isInside ? ALL_STEPS : 0;
  let count = 0;
  if (ASC_FEATURE_SIMD) {
    const flips = i8x16.splat(<i8>flip);
    const zero = i8x16.splat(0);
    storeVector<u8>(bytesOut, area, zero);
    for (let first = 0; first < area; first += 16) {
      const masks = v128.xor(loadVector<u8>(bytesOut, first), flips);
      const isOther = i8x16.eq(v128.and(masks, i8x16.splat(1)), zero);
      for (
        let bits = i8x16.bitmask(v128.andnot(isOther, i8x16.eq(masks, zero)));
        bits !== 0;
        bits &= bits - 1
      ) {
        found[count++] = first + ctz(bits);
      }
    }
    return count;
  }
  for (let square = 0; square < area; square++) {
    const mask = <i32>bytesOut[square] ^ flip;
    if (mask !== 0 && (mask & 1) === 0) found[count++] = square;
  }
  return count;
}
