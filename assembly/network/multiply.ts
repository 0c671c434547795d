// One product serves all three passes: a sparse left matrix (ReLU zeroes half of it) by a dense right one.

/**
 * The columns summed at once, in four vectors: with eight, V8 spills sums to the stack.
 * Every row of a right matrix is padded to a multiple.
 */
export const PANEL: i32 = 16;
export const PANEL_BYTES: i32 = PANEL * 4;
/** An entry is a byte offset into the right matrix, then the factor for that row of it. */
const ENTRY_BYTES: usize = 8;

let entries: usize = 0;
let rowEnds: usize = 0;
let panel: usize = 0;

export function allocate(bytes: i32): usize {
  const cacheLine: usize = 64;
  return (heap.alloc(<usize>bytes + cacheLine) + cacheLine - 1) & ~(cacheLine - 1);
}

export function reserveScratch(maxRows: i32, maxWidth: i32): void {
  const longest = max(maxRows, maxWidth);
  entries = allocate((maxRows * maxWidth + 1) * <i32>ENTRY_BYTES);
  rowEnds = allocate(longest * 4);
  panel = allocate(longest * PANEL_BYTES);
}

/** Lists the left matrix's non-zero values. Steps are in bytes, so swapping them transposes it. */
export function listNonZero(
  left: usize,
  rows: i32,
  rowStep: i32,
  depth: i32,
  depthStep: i32,
  rightStep: i32,
): void {
  let entry = entries;
  const endOffset = depth * rightStep;
  for (let row = 0; row < rows; row++) {
    let source = left + <usize>(row * rowStep);
    for (let offset = 0; offset < endOffset; offset += rightStep) {
      const bits = load<u32>(source);
      store<i32>(entry, offset);
      store<u32>(entry, bits, 4);
      // No branch: it would be mispredicted every other time.
      entry += <usize>(bits << 1 !== 0) * ENTRY_BYTES;
      source += <usize>depthStep;
    }
    store<usize>(rowEnds + <usize>row * 4, entry);
  }
}

/** Copies a panel's rows side by side: a kilobyte apart, they would compete for a few cache sets. */
export function packPanel(right: usize, depth: i32, step: i32): usize {
  for (let row = 0; row < depth; row++) {
    const source = right + <usize>(row * step);
    const target = panel + <usize>(row * PANEL_BYTES);
    for (let byte: usize = 0; byte < <usize>PANEL_BYTES; byte += 32) {
      v128.store(target + byte, v128.load(source + byte));
      v128.store(target + byte, v128.load(source + byte, 16), 16);
    }
  }
  return panel;
}

/** Like `packPanel`, for a panel of the transposed matrix. */
export function packTransposedPanel(right: usize, depth: i32, step: i32): usize {
  for (let column = 0; column < PANEL; column++) {
    const source = right + <usize>(column * step);
    const target = panel + <usize>column * 4;
    for (let row: usize = 0; row < <usize>depth; row++) {
      store<u32>(target + row * <usize>PANEL_BYTES, load<u32>(source + row * 4));
    }
  }
  return panel;
}

/** Each output row becomes `start` plus its listed rows of `right`, added in order. */
export function multiplyPanel(right: usize, start: usize, output: usize, rows: i32, step: i32): void {
  let entry = entries;
  for (let row = 0; row < rows; row++) {
    let sum0 = v128.load(start);
    let sum1 = v128.load(start, 16);
    let sum2 = v128.load(start, 32);
    let sum3 = v128.load(start, 48);
    for (const end = load<usize>(rowEnds + <usize>row * 4); entry < end; entry += ENTRY_BYTES) {
      const source = right + load<usize>(entry);
      const factor = v128.load32_splat(entry, 4);
      sum0 = f32x4.add(sum0, f32x4.mul(factor, v128.load(source)));
      sum1 = f32x4.add(sum1, f32x4.mul(factor, v128.load(source, 16)));
      sum2 = f32x4.add(sum2, f32x4.mul(factor, v128.load(source, 32)));
      sum3 = f32x4.add(sum3, f32x4.mul(factor, v128.load(source, 48)));
    }
    const target = output + <usize>(row * step);
    v128.store(target, sum0);
    v128.store(target, sum1, 16);
    v128.store(target, sum2, 32);
    v128.store(target, sum3, 48);
  }
}
