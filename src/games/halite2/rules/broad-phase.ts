import type { Size } from "../../../core/match.js";
import type { Body, Planet, Ship } from "./bodies.js";
import type { Constants } from "./constants.js";
import { Grid } from "./grid.js";
import type { Vector } from "./imitation/vector.js";

/** Covers rounding, so that nothing is missed. */
const MARGIN = 1e-6;
/** Keeps a divisor above zero. */
const TINY = 1e-30;
const MIN_CELL_SIZE = 8;

/** A ship's numbers in `paths`: the midpoint of its move, its velocity, and its owner. */
const X = 0;
const Y = 1;
const VELOCITY_X = 2;
const VELOCITY_Y = 3;
const OWNER = 4;
const STRIDE = 5;

/** `earlier` comes first in `World.ships`. If their hulls cannot touch, they are enemies that may come in range. */
export type PairVisitor = (earlier: Ship, later: Ship, mayTouch: boolean) => void;

/** Rules out, cheaply and in doubles, nearly all that cannot meet in this turn. */
export class BroadPhase {
  declare private readonly hullReach: number;
  declare private readonly weaponReach: number;
  private readonly halfMove: number;
  private readonly grid: Grid;
  private readonly planetsByCell: (readonly Planet[])[];
  /** Ships are sorted into slots by cell. This holds each cell's first slot. */
  private readonly cellStarts: Int32Array;
  private ships: readonly Ship[] = [];
  private cellOfShip: Int32Array = new Int32Array(0);
  private shipInSlot: Int32Array = new Int32Array(0);
  private paths: Float64Array = new Float64Array(0);

  constructor(size: Size, planets: readonly Planet[], { SHIP_RADIUS, WEAPON_RADIUS, MAX_SPEED }: Constants) {
    this.hullReach = 2 * SHIP_RADIUS + MARGIN;
    this.weaponReach = this.hullReach + WEAPON_RADIUS;
    this.halfMove = MAX_SPEED / 2 + MARGIN;
    this.grid = new Grid(size, Math.max(MIN_CELL_SIZE, MAX_SPEED + this.weaponReach + MARGIN));
    this.cellStarts = new Int32Array(this.grid.cellCount + 1);
    this.planetsByCell = new Array(this.grid.cellCount).fill([]);
    for (const planet of planets) {
      const reach = planet.radius + SHIP_RADIUS + this.halfMove;
      for (const cell of this.grid.cellsAround(planet.position.x, planet.position.y, reach)) {
        this.planetsByCell[cell] = [...this.planetsByCell[cell], planet];
      }
    }
  }

  /** Call it once the turn's velocities are set, and before any query. */
  load(ships: readonly Ship[]): void {
    if (ships.length > this.cellOfShip.length) this.makeRoom(2 * ships.length);
    const { cellStarts, cellOfShip, shipInSlot, paths } = this;
    this.ships = ships;
    cellStarts.fill(0);
    for (let index = 0, at = 0; index < ships.length; index++, at += STRIDE) {
      const { position, velocity, owner } = ships[index];
      paths[at + X] = position.x + velocity.x / 2;
      paths[at + Y] = position.y + velocity.y / 2;
      paths[at + VELOCITY_X] = velocity.x;
      paths[at + VELOCITY_Y] = velocity.y;
      paths[at + OWNER] = owner;
    }
    for (let index = 0, at = 0; index < ships.length; index++, at += STRIDE) {
      cellOfShip[index] = this.grid.cellAt(paths[at + X], paths[at + Y]);
      cellStarts[cellOfShip[index]]++;
    }
    for (let cell = 0, total = 0; cell < cellStarts.length; cell++) {
      total += cellStarts[cell];
      cellStarts[cell] = total;
    }
    for (let index = 0; index < ships.length; index++) shipInSlot[--cellStarts[cellOfShip[index]]] = index;
  }

  /** Dead ones included. */
  planetsNear(ship: Ship): readonly Planet[] {
    return this.planetsByCell[this.cellOfShip[ship.order]];
  }

  /** Tries the planets near a point, and the ships that may end their move within `reach` of it. */
  someNear({ x, y }: Vector, reach: number, test: (body: Body) => boolean): boolean {
    for (const cell of this.grid.cellsAround(x, y, reach + this.halfMove)) {
      if (this.planetsByCell[cell].some(test)) return true;
      for (let slot = this.cellStarts[cell]; slot < this.cellStarts[cell + 1]; slot++) {
        if (test(this.ships[this.shipInSlot[slot]])) return true;
      }
    }
    return false;
  }

  /** Each ship looks only ahead, along its row and in the row below, so that each pair comes once. */
  forEachPair(visit: PairVisitor): void {
    const { cellStarts, cellOfShip, shipInSlot } = this;
    for (let slot = 0; slot < this.ships.length; slot++) {
      const ship = shipInSlot[slot];
      const below = cellOfShip[ship] + this.grid.columns;
      this.scan(ship, slot + 1, cellStarts[cellOfShip[ship] + 2], visit);
      this.scan(ship, cellStarts[below - 1], cellStarts[below + 2], visit);
    }
  }

  private scan(ship: number, firstSlot: number, endSlot: number, visit: PairVisitor): void {
    const { ships, paths, shipInSlot, hullReach, weaponReach } = this;
    const ours = ship * STRIDE;
    const x = paths[ours + X];
    const y = paths[ours + Y];
    const owner = paths[ours + OWNER];
    for (let slot = firstSlot; slot < endSlot; slot++) {
      const other = shipInSlot[slot];
      const theirs = other * STRIDE;
      const dx = paths[theirs + X] - x;
      const dy = paths[theirs + Y] - y;
      const reach = paths[theirs + OWNER] === owner ? hullReach : weaponReach;
      const driftX = paths[theirs + VELOCITY_X] - paths[ours + VELOCITY_X];
      const driftY = paths[theirs + VELOCITY_Y] - paths[ours + VELOCITY_Y];
      // The moment of closest approach, held within half a turn of the midpoints without a branch.
      const unbounded = -(dx * driftX + dy * driftY) / (driftX * driftX + driftY * driftY + TINY);
      const time = (Math.abs(unbounded + 0.5) - Math.abs(unbounded - 0.5)) / 2;
      const gapX = dx + time * driftX;
      const gapY = dy + time * driftY;
      const gapSquared = gapX * gapX + gapY * gapY;
      if (gapSquared > reach * reach) continue;
      visit(ships[Math.min(ship, other)], ships[Math.max(ship, other)], gapSquared <= hullReach * hullReach);
    }
  }

  private makeRoom(shipCount: number): void {
    this.cellOfShip = new Int32Array(shipCount);
    this.shipInSlot = new Int32Array(shipCount);
    this.paths = new Float64Array(STRIDE * shipCount);
  }
}
