import type { Size } from "../../../core/match.js";
import type { Ship } from "./bodies.js";
import type { Constants } from "./constants.js";

/** Covers rounding, so that no pair is missed. */
const MARGIN = 1e-6;
const MIN_CELL_SIZE = 8;
const NONE = -1;

/** Finds the ships that might meet in this turn, on a grid of the midpoints of their moves. */
export class PairFinder {
  private readonly hullReach: number;
  private readonly weaponReach: number;
  private readonly cellSize: number;
  private readonly columns: number;
  private readonly rows: number;
  private readonly newestInCell: Int32Array;
  /** For each ship: its midpoint's x and y, half of its speed, and its owner. */
  private paths: Float64Array = new Float64Array(0);
  private olderInCell: Int32Array = new Int32Array(0);

  constructor({ width, height }: Size, constants: Constants) {
    this.hullReach = 2 * constants.SHIP_RADIUS + MARGIN;
    this.weaponReach = this.hullReach + constants.WEAPON_RADIUS;
    this.cellSize = Math.max(MIN_CELL_SIZE, constants.MAX_SPEED + this.weaponReach + MARGIN);
    // An empty border gives every cell eight neighbours.
    this.columns = Math.ceil(width / this.cellSize) + 2;
    this.rows = Math.ceil(height / this.cellSize) + 2;
    this.newestInCell = new Int32Array(this.columns * this.rows);
  }

  /** Visits friends that might touch and enemies that might come in range: once, and in the list's order. */
  forEachPair(ships: readonly Ship[], visit: (earlier: Ship, later: Ship) => void): void {
    this.load(ships);
    const { columns, newestInCell, olderInCell, paths, hullReach, weaponReach } = this;
    for (let later = 0; later < ships.length; later++) {
      const x = paths[4 * later];
      const y = paths[4 * later + 1];
      const halfSpeed = paths[4 * later + 2];
      const owner = paths[4 * later + 3];
      const home = this.lineOf(y, this.rows) * columns + this.lineOf(x, columns);
      for (let middle = home - columns; middle <= home + columns; middle += columns) {
        for (let cell = middle - 1; cell <= middle + 1; cell++) {
          for (let earlier = newestInCell[cell]; earlier !== NONE; earlier = olderInCell[earlier]) {
            const dx = paths[4 * earlier] - x;
            const dy = paths[4 * earlier + 1] - y;
            const reach = paths[4 * earlier + 3] === owner ? hullReach : weaponReach;
            const limit = reach + halfSpeed + paths[4 * earlier + 2];
            if (dx * dx + dy * dy <= limit * limit) visit(ships[earlier], ships[later]);
          }
        }
      }
      olderInCell[later] = newestInCell[home];
      newestInCell[home] = later;
    }
  }

  private load(ships: readonly Ship[]): void {
    if (ships.length > this.olderInCell.length) {
      this.olderInCell = new Int32Array(2 * ships.length);
      this.paths = new Float64Array(8 * ships.length);
    }
    this.newestInCell.fill(NONE);
    for (let index = 0; index < ships.length; index++) {
      const { position, motion, owner } = ships[index];
      this.paths[4 * index] = position.x + motion.velocity.x / 2;
      this.paths[4 * index + 1] = position.y + motion.velocity.y / 2;
      this.paths[4 * index + 2] = motion.speed / 2;
      this.paths[4 * index + 3] = owner;
    }
  }

  private lineOf(coordinate: number, lineCount: number): number {
    return Math.max(1, Math.min(lineCount - 2, 1 + Math.floor(coordinate / this.cellSize))) | 0;
  }
}
