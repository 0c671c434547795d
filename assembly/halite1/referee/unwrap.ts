import { MAX_SIDE, mapHeight, mapWidth } from "../../grid/torus";
import { copy } from "../../shared/memory";

/** A square's fate depends on pieces two steps away: one to move, and one to attack. */
export const RIM: i32 = 2;
export const MAX_UNWRAPPED_AREA: i32 = (MAX_SIDE + 2 * RIM) * (MAX_SIDE + 2 * RIM);

/** Copies a layer with a rim of what lies beyond each edge, so that every neighbour is at a fixed offset. */
export function unwrap(layer: StaticArray<u8>, unwrapped: StaticArray<u8>): void {
  const width = mapWidth;
  const height = mapHeight;
  for (let y = -RIM; y < height + RIM; y++) {
    const row = (y + RIM) * (width + 2 * RIM) + RIM;
    const source = ((y + RIM * height) % height) * width;
    copy<u8>(unwrapped, row, layer, source, width);
    for (let out = 1; out <= RIM; out++) {
      unwrapped[row - out] = unwrapped[row - out + width];
      unwrapped[row + width - 1 + out] = unwrapped[row - 1 + out];
    }
  }
}
