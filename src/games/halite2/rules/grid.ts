import type { Size } from "../../../core/match.js";

/** Square cells over the map, numbered row by row. An empty border gives every cell eight neighbours. */
export class Grid {
  readonly columns: number;
  readonly cellCount: number;
  private readonly rows: number;
  declare private readonly cellsPerUnit: number;

  constructor({ width, height }: Size, cellSize: number) {
    this.cellsPerUnit = 1 / cellSize;
    this.columns = Math.ceil(width / cellSize) + 2;
    this.rows = Math.ceil(height / cellSize) + 2;
    this.cellCount = this.columns * this.rows;
  }

  /** The nearest cell, for a point off the map. */
  cellAt(x: number, y: number): number {
    const column = Math.max(1, Math.min(this.columns - 2, (x * this.cellsPerUnit + 1) | 0));
    const row = Math.max(1, Math.min(this.rows - 2, (y * this.cellsPerUnit + 1) | 0));
    return row * this.columns + column;
  }

  /** The cells that a square with this centre and half-width touches. */
  cellsAround(x: number, y: number, reach: number): number[] {
    const topLeft = this.cellAt(x - reach, y - reach);
    const span = this.cellAt(x + reach, y - reach) - topLeft;
    const bottomLeft = this.cellAt(x - reach, y + reach);
    const cells: number[] = [];
    for (let left = topLeft; left <= bottomLeft; left += this.columns) {
      for (let cell = left; cell <= left + span; cell++) cells.push(cell);
    }
    return cells;
  }
}
