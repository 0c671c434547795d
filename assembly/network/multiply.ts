// With SIMD, one product serves all three passes: a sparse left matrix (ReLU zeroes half of it) by a dense right one.

/**
 * The columns summed at once, in four vectors: with eight, V8 spills sums to the stack.
 * Every row of a right matrix is padded to a multiple.
 */
export const PANEL: i32 = 16;
export const PANEL_BYTES: i32 = PANEL * 4;
/** An entry is a byte offset into the right matrix, then the factor for that row of it. */
const ENTRY_BYTES: usize = 8;
/** Longer batches are cut up, so that their entries and panels stay in the cache. */
export const MAX_LISTED_ROWS: i32 = 128;
const MASK_BITS: i32 = 64;

let columnMasks: usize = 0;
let entries: usize = 0;
let rowEnds: usize = 0;
let panel: usize = 0;

/** Aligned, and with room for a vector's load to run past the end. */
export function allocate(bytes: i32): usize {
  const cacheLine: usize = 64;
  return (heap.alloc(<usize>bytes + 2 * cacheLine) + cacheLine - 1) & ~(cacheLine - 1);
}

export function reserveScratch(batchRows: i32, maxWidth: i32): void {
  const maxRows = min(batchRows, MAX_LISTED_ROWS);
  const longest = max(maxRows, maxWidth);
  entries = allocate(maxRows * maxWidth * <i32>ENTRY_BYTES);
  columnMasks = allocate(maxRows / 2 + 32);
  rowEnds = allocate(longest * 4);
  panel = allocate(longest * PANEL_BYTES);
}

/** Lists the non-zero values in each row of `left`. `rightStep` is the bytes between rows of the right matrix. */
export function listRows(left: usize, rows: i32, depth: i32, rightStep: i32): void {
  const zero = f32x4.splat(0);
  let entry = entries;
  for (let row = 0; row < rows; row++) {
    for (let first = 0; first < depth; first += MASK_BITS) {
      const source = left + <usize>(row * depth + first) * 4;
      const count = min(MASK_BITS, depth - first);
      let mask: u64 = 0;
      for (let bit = 0; bit < count; bit += 4) {
        mask |= (<u64>i32x4.bitmask(f32x4.ne(v128.load(source + <usize>bit * 4), zero))) << bit;
      }
      mask &= u64.MAX_VALUE >> (MASK_BITS - count);
      entry = inline.always(listMasked(entry, mask, source, 4, first, rightStep));
    }
    store<usize>(rowEnds + <usize>row * 4, entry);
  }
}

/** Like `listRows`, for the transposed matrix and a packed panel. */
export function listColumns(left: usize, rows: i32, depth: i32): void {
  const step = depth * 4;
  let entry = entries;
  for (let column = 0; column < depth; column++) {
    const top = left + <usize>column * 4;
    if (column % 4 === 0) maskFourColumns(top, rows, step);
    for (let first = 0; first < rows; first += MASK_BITS) {
      const halves = columnMasks + <usize>(first / 2 + (column % 4) * 4);
      const mask = <u64>load<u32>(halves) | ((<u64>load<u32>(halves, 16)) << 32);
      entry = inline.always(listMasked(entry, mask, top + <usize>(first * step), step, first, PANEL_BYTES));
    }
    store<usize>(rowEnds + <usize>column * 4, entry);
  }
}

/** A vector for every 32 rows, and one to spare, with a bit for each non-zero value in its lane's column. */
function maskFourColumns(top: usize, rows: i32, step: i32): void {
  const zero = f32x4.splat(0);
  for (let first = 0; first < rows + 32; first += 32) {
    let masks = zero;
    for (let row = min(first + 32, rows) - 1; row >= first; row--) {
      masks = i32x4.sub(i32x4.add(masks, masks), f32x4.ne(v128.load(top + <usize>(row * step)), zero));
    }
    v128.store(columnMasks + <usize>(first / 2), masks);
  }
}

function listMasked(start: usize, mask: u64, source: usize, step: i32, first: i32, rightStep: i32): usize {
  let entry = start;
  for (let rest = mask; rest !== 0; rest &= rest - 1) {
    const bit = <i32>ctz(rest);
    store<i32>(entry, (first + bit) * rightStep);
    store<u32>(entry, load<u32>(source + <usize>(bit * step)), 4);
    entry += ENTRY_BYTES;
  }
  return entry;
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

/** Each output row becomes its row of `starts` plus its listed rows of `right`, added in order. */
export function multiplyPanel(
  right: usize,
  starts: usize,
  startStep: i32,
  output: usize,
  rows: i32,
  step: i32,
): void {
  let entry = entries;
  for (let row = 0; row < rows; row++) {
    const start = starts + <usize>(row * startStep);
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
