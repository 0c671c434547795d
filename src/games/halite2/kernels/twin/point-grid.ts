/** A row's height, in mean distances between points. */
const ROW_HEIGHT = 1.25;
const CELLS_PER_POINT = 2;

/**
 * Points sorted into rows and, within a row, into narrow cells, so that any stretch of a row is one run
 * of slots. The grid covers just the points and has a few cells for each, whatever the map's size.
 */
export class PointGrid {
  /** By slot. */
  readonly x: Float64Array;
  readonly y: Float64Array;
  readonly pointAt: Int32Array;
  /** By point. */
  readonly slotOf: Int32Array;
  count: number = 0;
  left: number = 0;
  top: number = 0;
  right: number = 0;
  bottom: number = 0;
  /** The mean distance between points. */
  spacing: number = 0;
  rowHeight: number = 0;
  private readonly cellStart: Int32Array;
  private rows: number = 0;
  private columns: number = 0;
  private rowsPerUnit: number = 0;
  private columnsPerUnit: number = 0;

  constructor(capacity: number) {
    this.x = new Float64Array(capacity);
    this.y = new Float64Array(capacity);
    this.pointAt = new Int32Array(capacity);
    this.slotOf = new Int32Array(capacity);
    this.cellStart = new Int32Array(CELLS_PER_POINT * capacity + 2);
  }

  build(pointX: Float64Array, pointY: Float64Array, count: number): void {
    this.count = count;
    this.measure(pointX, pointY);
    this.divide();
    this.sort(pointX, pointY);
  }

  /** The nearest row, for a place outside the grid. */
  rowAt(y: number): number {
    return clampedIndex((y - this.top) * this.rowsPerUnit, this.rows);
  }

  /** With `endOfRun`, the slots of a row that hold all its points from one x to another, and a few more. */
  startOfRun(row: number, x: number): number {
    return this.cellStart[this.cellAt(row, x)];
  }

  endOfRun(row: number, x: number): number {
    return this.cellStart[this.cellAt(row, x) + 1];
  }

  private cellAt(row: number, x: number): number {
    return row * this.columns + clampedIndex((x - this.left) * this.columnsPerUnit, this.columns);
  }

  private measure(pointX: Float64Array, pointY: Float64Array): void {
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
    const count = Math.max(this.count, 1);
    this.spacing = Math.sqrt((width * height) / count);
    this.rows = clampedIndex(height / (ROW_HEIGHT * this.spacing), count) + 1;
    this.columns = ((CELLS_PER_POINT * count) / this.rows) | 0;
    this.rowHeight = height / this.rows;
    this.rowsPerUnit = this.rows / height;
    this.columnsPerUnit = this.columns / width;
  }

  /** A counting sort. Until a point is placed, `slotOf` holds its cell. */
  private sort(pointX: Float64Array, pointY: Float64Array): void {
    const cellStart = this.cellStart;
    const slotOf = this.slotOf;
    const cellCount = this.rows * this.columns;
    cellStart.fill(0, 0, cellCount + 1);
    for (let point = 0; point < this.count; point++) {
      const cell = this.cellAt(this.rowAt(pointY[point]), pointX[point]);
      slotOf[point] = cell;
      cellStart[cell]++;
    }
    let total = 0;
    for (let cell = 0; cell <= cellCount; cell++) {
      total += cellStart[cell];
      cellStart[cell] = total;
    }
    for (let point = this.count - 1; point >= 0; point--) {
      const slot = cellStart[slotOf[point]] - 1;
      cellStart[slotOf[point]] = slot;
      slotOf[point] = slot;
      this.pointAt[slot] = point;
      this.x[slot] = pointX[point];
      this.y[slot] = pointY[point];
    }
  }
}

export function clampedIndex(place: number, length: number): number {
  if (place >= length) return length - 1;
  return place > 0 ? place | 0 : 0;
}
