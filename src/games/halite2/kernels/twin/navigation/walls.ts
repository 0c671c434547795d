import { MAX_BODIES, SHIP_RADIUS } from "../../limits.js";
import { PointGrid } from "../point-grid.js";
import { NONE } from "./obstacles.js";
import {
  extent,
  isOnMap,
  planets,
  radiusOf,
  SETTLED,
  ships,
  stateOf,
  velocityX,
  velocityY,
} from "./scene.js";

/** Routes keep this far from hulls, since whole thrusts and angles cannot thread a gap with no play in it. */
const CLEARANCE = 0.1;
const SHIP_WALL: number = 2 * SHIP_RADIUS + CLEARANCE;

/** The discs that a route keeps a ship's centre out of: planets, and still ships that could trap it. */
export const walls: PointGrid = new PointGrid(MAX_BODIES);
/** By slot in `walls`. */
export const wallRadius: Float64Array = new Float64Array(MAX_BODIES);

const discX: Float64Array = new Float64Array(MAX_BODIES);
const discY: Float64Array = new Float64Array(MAX_BODIES);

export function buildWalls(): void {
  let count = 0;
  for (; count < planets.count; count++) {
    discX[count] = planets.x[count];
    discY[count] = planets.y[count];
  }
  for (let ship = 0; ship < ships.count; ship++) {
    const isStill = stateOf[ship] === SETTLED && velocityX[ship] === 0 && velocityY[ship] === 0;
    if (!isStill || standsAlone(ship)) continue;
    discX[count] = ships.x[ship];
    discY[count] = ships.y[ship];
    count++;
  }
  walls.build(discX, discY, count);
  for (let disc = 0; disc < count; disc++) {
    wallRadius[walls.slotOf[disc]] = disc < planets.count ? planetWall(radiusOf[disc]) : SHIP_WALL;
  }
}

function planetWall(radius: number): number {
  return radius + SHIP_RADIUS + CLEARANCE;
}

/** A ship with room all round it traps nobody, and is left to the choice of a single move. */
function standsAlone(ship: number): boolean {
  const x = ships.x[ship];
  const y = ships.y[ship];
  return isOnMap(x, y, SHIP_WALL) && !hasShipBeside(ship, x, y) && !hasPlanetBeside(x, y);
}

function hasShipBeside(ship: number, x: number, y: number): boolean {
  const reach = 2 * SHIP_WALL;
  const lastRow = ships.rowAt(y + reach);
  for (let row = ships.rowAt(y - reach); row <= lastRow; row++) {
    const end = ships.endOfRun(row, x + reach);
    for (let slot = ships.startOfRun(row, x - reach); slot < end; slot++) {
      if (slot !== ship && isInside(ships.x[slot] - x, ships.y[slot] - y, reach)) return true;
    }
  }
  return false;
}

function hasPlanetBeside(x: number, y: number): boolean {
  const reach = planetWall(extent.largestRadius) + SHIP_WALL;
  const lastRow = planets.rowAt(y + reach);
  for (let row = planets.rowAt(y - reach); row <= lastRow; row++) {
    const end = planets.endOfRun(row, x + reach);
    for (let slot = planets.startOfRun(row, x - reach); slot < end; slot++) {
      const range = planetWall(radiusOf[slot]) + SHIP_WALL;
      if (isInside(planets.x[slot] - x, planets.y[slot] - y, range)) return true;
    }
  }
  return false;
}

export function isInside(offsetX: number, offsetY: number, radius: number): boolean {
  return offsetX * offsetX + offsetY * offsetY < radius * radius;
}

/** For `firstWall`: the leg ends at the ship's goal, which may lie inside a wall. */
export const TO_GOAL = -2;

/**
 * The first wall across a leg, or `NONE`. `purpose` is the wall at whose corner the leg ends, which is
 * not looked at, or `TO_GOAL`, or `NONE`. A leg may always lead out of a wall that it starts in.
 */
export function firstWall(fromX: number, fromY: number, toX: number, toY: number, purpose: number): number {
  const legX = toX - fromX;
  const legY = toY - fromY;
  const legSquared = legX * legX + legY * legY;
  const reach = Math.max(planetWall(extent.largestRadius), SHIP_WALL);
  const left = (legX < 0 ? toX : fromX) - reach;
  const right = (legX < 0 ? fromX : toX) + reach;
  const lastRow = walls.rowAt((legY < 0 ? fromY : toY) + reach);
  let first = NONE;
  let firstAlong = Number.POSITIVE_INFINITY;
  for (let row = walls.rowAt((legY < 0 ? toY : fromY) - reach); row <= lastRow; row++) {
    const end = walls.endOfRun(row, right);
    for (let wall = walls.startOfRun(row, left); wall < end; wall++) {
      const offsetX = walls.x[wall] - fromX;
      const offsetY = walls.y[wall] - fromY;
      const radius = wallRadius[wall];
      const across = offsetX * legY - offsetY * legX;
      if (across * across >= radius * radius * legSquared) continue;
      const along = offsetX * legX + offsetY * legY;
      if (along <= 0 || along >= firstAlong || wall === purpose) continue;
      const holdsEnd = purpose !== TO_GOAL && isInside(offsetX - legX, offsetY - legY, radius);
      if (along >= legSquared && !holdsEnd) continue;
      first = wall;
      firstAlong = along;
    }
  }
  return first;
}
