// With SIMD, one product serves all three passes: a left matrix by a dense right one. Where ReLU has zeroed
// much of the left, only its other values are listed and used.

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
const DENSITY_SAMPLE: i32 = 512;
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

/** Whether so few of the first values are zero that listing the others would cost more than it saves. */
export function isDense(values: usize, count: i32): bool {
  const sampled = min(count, DENSITY_SAMPLE) & ~3;
  let zeros = 0;
  for (let at = values, end = values + <usize>sampled * 4; at < end; at += 16) {
    zeros += popcnt(i32x4.bitmask(f32x4.eq(v128.load(at), f32x4.splat(0))));
  }
  return zeros * 4 < sampled;
}

/**
 * Like `multiplyPanel`, with the same sums, for a left matrix that is not listed. Its rows are `rowStep` bytes apart,
 * and its columns `columnStep`. Three rows by eight columns is the largest tile that V8 keeps in registers.
 */
export function multiplyDensePanel(
  left: usize,
  rowStep: i32,
  columnStep: i32,
  depth: i32,
  right: usize,
  starts: usize,
  startStep: i32,
  output: usize,
  rows: i32,
  step: i32,
): void {
  for (let first = 0; first < rows; first += 3) {
    // A last tile that is short computes a row twice.
    const second = min(first + 1, rows - 1);
    const third = min(first + 2, rows - 1);
    const toSecond = <usize>((second - first) * rowStep);
    const toThird = <usize>((third - first) * rowStep);
    for (let half: usize = 0; half < <usize>PANEL_BYTES; half += 32) {
      let low0 = v128.load(starts + <usize>(first * startStep) + half);
      let high0 = v128.load(starts + <usize>(first * startStep) + half, 16);
      let low1 = v128.load(starts + <usize>(second * startStep) + half);
      let high1 = v128.load(starts + <usize>(second * startStep) + half, 16);
      let low2 = v128.load(starts + <usize>(third * startStep) + half);
      let high2 = v128.load(starts + <usize>(third * startStep) + half, 16);
      let factors = left + <usize>(first * rowStep);
      let source = right + half;
      const end = source + <usize>(depth * PANEL_BYTES);
      do {
        const low = v128.load(source);
        const high = v128.load(source, 16);
        const factor0 = v128.load32_splat(factors);
        low0 = f32x4.add(low0, f32x4.mul(factor0, low));
        high0 = f32x4.add(high0, f32x4.mul(factor0, high));
        const factor1 = v128.load32_splat(factors + toSecond);
        low1 = f32x4.add(low1, f32x4.mul(factor1, low));
        high1 = f32x4.add(high1, f32x4.mul(factor1, high));
        const factor2 = v128.load32_splat(factors + toThird);
        low2 = f32x4.add(low2, f32x4.mul(factor2, low));
        high2 = f32x4.add(high2, f32x4.mul(factor2, high));
        factors += <usize>columnStep;
        source += <usize>PANEL_BYTES;
      } while (source < end);
      v128.store(output + <usize>(first * step) + half, low0);
      v128.store(output + <usize>(first * step) + half, high0, 16);
      v128.store(output + <usize>(second * step) + half, low1);
      v128.store(output + <usize>(second * step) + half, high1, 16);
      v128.store(output + <usize>(third * step) + half, low2);
      v128.store(output + <usize>(third * step) + half, high2, 16);
    }
  }
}
