import { addressOf, arrayAt } from "../shared/memory";
import { allocate, reserveScratch } from "./multiply";

/** A network's weights and batches. Kernels are told where each block starts, at a multiple of `PANEL`. */
export let floats: StaticArray<f32> = new StaticArray<f32>(0);

/** Once for an instance. */
export function reserveFloats(count: i32, maxRows: i32, maxWidth: i32): void {
  if (ASC_FEATURE_SIMD) {
    floats = arrayAt<f32>(allocate(count * 4), count * 4);
    reserveScratch(maxRows, maxWidth);
    return;
  }
  floats = new StaticArray<f32>(count);
}

export function addressAt(index: i32): usize {
  return addressOf<f32>(floats, index);
}
