// Tables of places among `floats` stand for every way to move values: slices, transposes, padding and wrapping.
import { forward } from "../dense";
import { floats } from "../floats";

export const PATCHES_PER_PASS: i32 = 64;

export let indices: StaticArray<i32> = new StaticArray<i32>(0);

/** Once for an instance. */
export function reserveIndices(count: i32): void {
  indices = new StaticArray<i32>(count);
}

/** Copies the values that a table names, counted from `origin`, side by side. */
export function gather(outputsAt: i32, origin: i32, tableAt: i32, count: i32): void {
  const all = floats;
  const table = indices;
  for (let index = 0; index < count; index++) all[outputsAt + index] = all[origin + table[tableAt + index]];
}

/**
 * A dense layer over patches of the inputs, which is a convolution. One table has the origin of each patch,
 * and the other the `depth` offsets within any patch.
 */
export function multiplyPatches(
  layerAt: i32,
  depth: i32,
  width: i32,
  originsAt: i32,
  offsetsAt: i32,
  scratchAt: i32,
  outputsAt: i32,
  patches: i32,
): void {
  for (let first = 0; first < patches; first += PATCHES_PER_PASS) {
    const rows = min(PATCHES_PER_PASS, patches - first);
    for (let row = 0; row < rows; row++)
      gather(scratchAt + row * depth, indices[originsAt + first + row], offsetsAt, depth);
    forward(layerAt, depth, width, scratchAt, outputsAt + first * width, rows);
  }
}
