import { MAX_SIDE } from "../../grid/torus";
import { copy, loadVector, storeVector } from "../../shared/memory";

/** A square's fate depends on pieces two steps away: one to move, and one to attack. */
export const RIM: i32 = 2;
export const MAX_UNWRAPPED_AREA: i32 = (MAX_SIDE + 2 * RIM) * (MAX_SIDE + 2 * RIM);

/** Copies a layer with a rim of what lies beyond each edge, so that every neighbour is at a fixed offset. */
export function unwrap(
  from: StaticArray<u8>,
  start: i32,
  width: i32,
  height: i32,
  to: StaticArray<u8>,
): void {
  const stride = width + 2 * RIM;
  const secondLast = max(width - 2, 0);
  const second = min(1, width - 1);
  let y = (RIM * height - RIM) % height;
  for (let row = RIM; row < (height + 2 * RIM) * stride; row += stride) {
    const source = start + y * width;
    inline.always(copyRow(to, row, from, source, width));
    to[row - 2] = from[source + secondLast];
    to[row - 1] = from[source + width - 1];
    to[row + width] = from[source];
    to[row + width + 1] = from[source + second];
    y = y + 1 === height ? 0 : y + 1;
  }
}

/** For so few bytes, the call behind `copy` costs more than the copying. */
function copyRow(to: StaticArray<u8>, at: i32, from: StaticArray<u8>, start: i32, width: i32): void {
  if (ASC_FEATURE_SIMD) {
    if (width < 16) copy<u8>(to, at, from, start, width);
    else {
      for (let x = 0; x < width - 16; x += 16) storeVector<u8>(to, at + x, loadVector<u8>(from, start + x));
      storeVector<u8>(to, at + width - 16, loadVector<u8>(from, start + width - 16));
    }
    return;
  }
  for (let x = 0; x < width; x++) to[at + x] = from[start + x];
}
