// Where the fleet will get in its own way, if every ship flies straight on.
import { fillBytes, reserve } from "../../shared/memory";
import { MAX_SHIPS, MAX_THRUST } from "../limits";
import { headingX, headingY } from "./aim";
import { distanceToGoal, fleet, fleetSize, isParked } from "./goals";
import { NONE } from "./obstacles";
import { LEADING, roleOf } from "./right-of-way";
import { ships } from "./scene";

/** A smaller fleet is not worth a forecast. */
const LEAST_FLEET = 24;
const CELL_SIZE = 16.0;
const MAX_CELLS_A_SIDE = 256;
/** The forecast is for this many moments, so many turns apart. */
const MOMENTS = 5;
const TURNS_APART = 2.5;
/** Ships at their goals are counted at the first moment only, so they count for more. */
const PARKED_WEIGHT: f32 = 2.5;

/** By slot in `ships`: how many ships will cross its course in its cell, summed over the moments. */
export const crossings: StaticArray<f64> = reserve<f64>(MAX_SHIPS);
/** The same for the ships in its way. One that comes head on counts 1; one that crosses or stands, a half. */
export const crowding: StaticArray<f64> = reserve<f64>(MAX_SHIPS);

/** A cell's fields: sums over its ships under way of 1 and of the heading's terms, and its ships at their goals. */
const COUNT = 0;
const SUM_X = 1;
const SUM_Y = 2;
const SUM_XX = 3;
const SUM_XY = 4;
const PARKED = 5;
const FIELDS = 6;
const cells: StaticArray<f32> = reserve<f32>(FIELDS * MAX_CELLS_A_SIDE * MAX_CELLS_A_SIDE);
/** The ships that are still flying at a moment, and where their cells start. */
const fliers: StaticArray<i32> = reserve<i32>(MAX_SHIPS);
const cellOfFlier: StaticArray<i32> = reserve<i32>(MAX_SHIPS);

class Grid {
  scale: f64 = 0;
  columns: i32 = 0;
  rows: i32 = 0;
}

const grid: Grid = new Grid();

/** False, with no forecast made, if too few ships have far to go. */
export function forecastTraffic(): bool {
  let count = 0;
  for (let member = 0; member < fleetSize; member++) {
    const ship = fleet[member];
    fliers[count] = ship;
    count += i32(distanceToGoal[ship] > MAX_THRUST) & i32(roleOf[ship] <= LEADING);
  }
  if (count < LEAST_FLEET) return false;
  fillBytes(crossings, ships.count, 0);
  fillBytes(crowding, ships.count, 0);
  const width = ships.right - ships.left;
  const height = ships.bottom - ships.top;
  grid.scale = 1 / max(CELL_SIZE, max(width, height) / (MAX_CELLS_A_SIDE - 1));
  grid.columns = i32(width * grid.scale) + 1;
  grid.rows = i32(height * grid.scale) + 1;
  for (let moment = 0; moment < MOMENTS && count >= LEAST_FLEET; moment++) {
    fillBytes(cells, FIELDS * grid.columns * grid.rows, 0);
    if (moment === 0) addParked();
    count = addFliers(count, MAX_THRUST * (1 + moment * TURNS_APART));
    for (let flier = 0; flier < count; flier++) readCell(fliers[flier], cellOfFlier[flier]);
  }
  return true;
}

function cellAt(x: f64, y: f64): i32 {
  const column = (x - ships.left) * grid.scale;
  const row = (y - ships.top) * grid.scale;
  if (column < 0 || row < 0 || column >= grid.columns || row >= grid.rows) return NONE;
  return FIELDS * (i32(row) * grid.columns + i32(column));
}

function addParked(): void {
  for (let member = 0; member < fleetSize; member++) {
    const ship = fleet[member];
    if (isParked(ship)) cells[cellAt(ships.x[ship], ships.y[ship]) + PARKED] += PARKED_WEIGHT;
  }
}

/** Returns how many are left: those that have neither arrived nor left the fleet behind. */
function addFliers(count: i32, flown: f64): i32 {
  let left = 0;
  for (let flier = 0; flier < count; flier++) {
    const ship = fliers[flier];
    const cell = cellAt(ships.x[ship] + flown * headingX[ship], ships.y[ship] + flown * headingY[ship]);
    if (cell === NONE || distanceToGoal[ship] <= flown) continue;
    fliers[left] = ship;
    cellOfFlier[left++] = cell;
    const x = f32(headingX[ship]);
    const y = f32(headingY[ship]);
    cells[cell + COUNT] += 1;
    cells[cell + SUM_X] += x;
    cells[cell + SUM_Y] += y;
    cells[cell + SUM_XX] += x * x;
    cells[cell + SUM_XY] += x * y;
  }
  return left;
}

function readCell(ship: i32, cell: i32): void {
  const x = headingX[ship];
  const y = headingY[ship];
  const count = f64(cells[cell + COUNT]);
  const sumXx = f64(cells[cell + SUM_XX]);
  // The sum of the squared sines of the angles between the others' headings and this one.
  crossings[ship] += (count - sumXx) * x * x - 2 * x * y * cells[cell + SUM_XY] + sumXx * y * y;
  crowding[ship] += (count - cells[cell + SUM_X] * x - cells[cell + SUM_Y] * y + cells[cell + PARKED]) / 2;
}
