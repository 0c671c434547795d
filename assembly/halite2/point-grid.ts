import { fillBytes, reserve } from "../shared/memory";

/** A row's height, in mean distances between points. */
const ROW_HEIGHT = 1.25;
const CELLS_PER_POINT = 2;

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

  /** With `endOfRun`, the slots of a row that hold all its points from one x to another, and a few more. */
  startOfRun(row: i32, x: f64): i32 {
    return this.cellStart[this.cellAt(row, x)];
  }

  endOfRun(row: i32, x: f64): i32 {
    return this.cellStart[this.cellAt(row, x) + 1];
  }

  /** A search of many rows finds its columns once, and asks for the starts of cells. */
  columnAt(x: f64): i32 {
    return clampedIndex((x - this.left) * this.columnsPerUnit, this.columns);
  }

  /** `column` may be one past the last. */
  startOfCell(row: i32, column: i32): i32 {
    return this.cellStart[row * this.columns + column];
  }

  private cellAt(row: i32, x: f64): i32 {
    return row * this.columns + this.columnAt(x);
  }

  private measure(pointX: StaticArray<f64>, pointY: StaticArray<f64>): void {
    let left = this.count > 0 ? pointX[0] : 0.0;
    let top = this.count > 0 ? pointY[0] : 0.0;
    let right = left;
    let bottom = top;
    for (let point = 1; point < this.count; point++) {
      if (pointX[point] < left) left = pointX[point];
      if (pointX[point] > right) right = pointX[point];
      if (pointY[point] < top) top = pointY[point];
      if (pointY[point] > bottom) bottom = pointY[point];
    }
    this.left = left;
    this.top = top;
    this.right = right;
    this.bottom = bottom;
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
    for (let point = 0; point < count; point++) {
      const cell =
        inline.always(this.rowAt(pointY[point])) * this.columns + inline.always(this.columnAt(pointX[point]));
      slotOf[point] = cell;
      cellStart[cell]++;
    }
    let total = 0;
    for (let cell = 0; cell <= cellCount; cell++) {
      total += cellStart[cell];
      cellStart[cell] = total;
    }
    for (let point = count - 1; point >= 0; point--) {
      const slot = cellStart[slotOf[point]] - 1;
      cellStart[slotOf[point]] = slot;
      slotOf[point] = slot;
      pointAt[slot] = point;
      x[slot] = pointX[point];
      y[slot] = pointY[point];
    }
  }
}

export function clampedIndex(place: f64, length: i32): i32 {
  // The same conversion, which for a single number V8 surrounds with branches.
  if (ASC_FEATURE_SIMD)
    return min(max(i32x4.extract_lane(i32x4.trunc_sat_f64x2_s_zero(f64x2.splat(place)), 0), 0), length - 1);
  return min(max(i32(place), 0), length - 1);
}
