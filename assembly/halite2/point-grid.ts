import { fillBytes, loadVector, reserve, storeVector } from "../shared/memory";
import { offsets } from "./lanes";
import { MAX_BODIES } from "./limits";

/** A row's height, in mean distances between points. */
const ROW_HEIGHT = 1.25;
const CELLS_PER_POINT = 2;

/** What `listAround` found last, on any grid. */
export const listed: StaticArray<i32> = reserve<i32>(MAX_BODIES);
/** The least and the greatest of some values. */
const range: StaticArray<f64> = reserve<f64>(2);

/**
 * Points sorted into rows and, within a row, into narrow cells, so that any stretch of a row is one run
 * of slots. The grid covers just the points and has a few cells for each, whatever the map's size.
 */
export class PointGrid {
  /** By slot. */
  readonly x: StaticArray<f64>;
  readonly y: StaticArray<f64>;
  readonly pointAt: StaticArray<i32>;
  /** By point. */
  readonly slotOf: StaticArray<i32>;
  count: i32 = 0;
  left: f64 = 0;
  top: f64 = 0;
  right: f64 = 0;
  bottom: f64 = 0;
  /** The mean distance between points. */
  spacing: f64 = 0;
  rowHeight: f64 = 0;
  private readonly cellStart: StaticArray<i32>;
  private rows: i32 = 0;
  private columns: i32 = 0;
  private rowsPerUnit: f64 = 0;
  private columnsPerUnit: f64 = 0;

  constructor(capacity: i32) {
    this.x = reserve<f64>(capacity);
    this.y = reserve<f64>(capacity);
    this.pointAt = reserve<i32>(capacity);
    this.slotOf = reserve<i32>(capacity);
    this.cellStart = reserve<i32>(CELLS_PER_POINT * capacity + 2);
  }

  build(pointX: StaticArray<f64>, pointY: StaticArray<f64>, count: i32): void {
    this.count = count;
    this.measure(pointX, pointY);
    this.divide();
    this.sort(pointX, pointY);
  }

  /** The nearest row, for a place outside the grid. */
  rowAt(y: f64): i32 {
    return clampedIndex((y - this.top) * this.rowsPerUnit, this.rows);
  }

  /** A search finds its columns once, and asks in each row for the starts of their cells. */
  columnAt(x: f64): i32 {
    return clampedIndex((x - this.left) * this.columnsPerUnit, this.columns);
  }

  /** `column` may be one past the last. */
  startOfCell(row: i32, column: i32): i32 {
    return this.cellStart[row * this.columns + column];
  }

  /** Puts in `listed`, in order, the slots of the points in a box and of a few more. Returns how many. */
  listAround(x: f64, y: f64, reachX: f64, reachY: f64): i32 {
    const lastRow = this.rowAt(y + reachY);
    const left = this.columnAt(x - reachX);
    const right = this.columnAt(x + reachX) + 1;
    let count = 0;
    for (let row = this.rowAt(y - reachY); row <= lastRow; row++) {
      const end = this.startOfCell(row, right);
      let slot = this.startOfCell(row, left);
      if (ASC_FEATURE_SIMD) {
        // Eight slots at a time, wanted or not: most runs are shorter, so the loop's end is seldom mispredicted.
        do {
          storeVector(listed, count, i32x4.add(i32x4.splat(slot), i32x4(0, 1, 2, 3)));
          storeVector(listed, count + 4, i32x4.add(i32x4.splat(slot), i32x4(4, 5, 6, 7)));
          count += min(end - slot, 8);
          slot += 8;
        } while (slot < end);
        continue;
      }
      for (; slot < end; slot++) listed[count++] = slot;
    }
    return count;
  }

  private measure(pointX: StaticArray<f64>, pointY: StaticArray<f64>): void {
    findRange(pointX, this.count);
    this.left = range[0];
    this.right = range[1];
    findRange(pointY, this.count);
    this.top = range[0];
    this.bottom = range[1];
  }

  private divide(): void {
    const width = this.right - this.left + 1;
    const height = this.bottom - this.top + 1;
    const count = max(this.count, 1);
    this.spacing = sqrt((width * height) / count);
    this.rows = clampedIndex(height / (ROW_HEIGHT * this.spacing), count) + 1;
    this.columns = (CELLS_PER_POINT * count) / this.rows;
    this.rowHeight = height / this.rows;
    this.rowsPerUnit = this.rows / height;
    this.columnsPerUnit = this.columns / width;
  }

  /** A counting sort. Until a point is placed, `slotOf` holds its cell. */
  private sort(pointX: StaticArray<f64>, pointY: StaticArray<f64>): void {
    const cellStart = this.cellStart;
    const slotOf = this.slotOf;
    const cellCount = this.rows * this.columns;
    const count = this.count;
    const pointAt = this.pointAt;
    const x = this.x;
    const y = this.y;
    fillBytes(cellStart, cellCount + 1, 0);
    this.findCells(pointX, pointY);
    for (let point = 0; point < count; point++) cellStart[slotOf[point]]++;
    accumulate(cellStart, cellCount + 1);
    for (let point = count - 1; point >= 0; point--) {
      const slot = cellStart[slotOf[point]] - 1;
      cellStart[slotOf[point]] = slot;
      slotOf[point] = slot;
      pointAt[slot] = point;
      x[slot] = pointX[point];
      y[slot] = pointY[point];
    }
  }

  private findCells(pointX: StaticArray<f64>, pointY: StaticArray<f64>): void {
    const count = this.count;
    const slotOf = this.slotOf;
    if (ASC_FEATURE_SIMD) {
      const left = this.left;
      const top = this.top;
      const columnsPerUnit = f64x2.splat(this.columnsPerUnit);
      const rowsPerUnit = f64x2.splat(this.rowsPerUnit);
      const columns = f64x2.splat(this.columns);
      const lastColumn = f64x2.splat(this.columns - 1);
      const lastRow = f64x2.splat(this.rows - 1);
      for (let point = 0; point < count; point += 2) {
        const column = f64x2.pmin(f64x2.mul(offsets(pointX, point, left), columnsPerUnit), lastColumn);
        const row = f64x2.pmin(f64x2.mul(offsets(pointY, point, top), rowsPerUnit), lastRow);
        const cell = f64x2.add(f64x2.mul(f64x2.floor(row), columns), f64x2.floor(column));
        storeVector(slotOf, point, i32x4.trunc_sat_f64x2_s_zero(cell));
      }
      return;
    }
    for (let point = 0; point < count; point++) {
      slotOf[point] = this.rowAt(pointY[point]) * this.columns + this.columnAt(pointX[point]);
    }
  }
}

/** Makes each count the sum of those up to it. */
function accumulate(counts: StaticArray<i32>, length: i32): void {
  if (ASC_FEATURE_SIMD) {
    const zeros = i32x4.splat(0);
    let totals = zeros;
    for (let index = 0; index < length; index += 4) {
      const four = loadVector(counts, index);
      const pairs = i32x4.add(four, v128.shuffle<i32>(zeros, four, 3, 4, 5, 6));
      const sums = i32x4.add(pairs, v128.shuffle<i32>(zeros, pairs, 2, 3, 4, 5));
      storeVector(counts, index, i32x4.add(sums, totals));
      totals = i32x4.add(totals, v128.shuffle<i32>(sums, sums, 3, 3, 3, 3));
    }
    return;
  }
  for (let index = 1; index < length; index++) counts[index] += counts[index - 1];
}

/** Sets `range`, which for no values is from 0 to 0. */
function findRange(values: StaticArray<f64>, count: i32): void {
  let least = count > 0 ? values[0] : 0.0;
  let most = least;
  let next = 0;
  if (ASC_FEATURE_SIMD) {
    let lows = f64x2.splat(least);
    let highs = lows;
    for (; next + 4 <= count; next += 4) {
      const first = loadVector(values, next);
      const second = loadVector(values, next + 2);
      lows = f64x2.pmin(lows, f64x2.pmin(first, second));
      highs = f64x2.pmax(highs, f64x2.pmax(first, second));
    }
    least = min(f64x2.extract_lane(lows, 0), f64x2.extract_lane(lows, 1));
    most = max(f64x2.extract_lane(highs, 0), f64x2.extract_lane(highs, 1));
  }
  for (; next < count; next++) {
    if (values[next] < least) least = values[next];
    if (values[next] > most) most = values[next];
  }
  range[0] = least;
  range[1] = most;
}

export function clampedIndex(place: f64, length: i32): i32 {
  // The same conversion, which for a single number V8 surrounds with branches.
  if (ASC_FEATURE_SIMD)
    return min(max(i32x4.extract_lane(i32x4.trunc_sat_f64x2_s_zero(f64x2.splat(place)), 0), 0), length - 1);
  return min(max(i32(place), 0), length - 1);
}
