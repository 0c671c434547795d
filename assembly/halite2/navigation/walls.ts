import { loadVector, reserve } from "../../shared/memory";
import { cross, laneBits, offsets, square } from "../lanes";
import { MAX_BODIES, SHIP_RADIUS } from "../limits";
import { PointGrid } from "../point-grid";
import { NONE } from "./obstacles";
import { extent, isOnMap, planets, radiusOf, SETTLED, ships, stateOf, velocityX, velocityY } from "./scene";

/** Routes keep this far from hulls, since whole thrusts and angles cannot thread a gap with no play in it. */
const CLEARANCE = 0.1;
const SHIP_WALL: f64 = 2 * SHIP_RADIUS + CLEARANCE;

/** The discs that a route keeps a ship's centre out of: planets, and still ships that could trap it. */
export const walls: PointGrid = new PointGrid(MAX_BODIES);
/** By slot in `walls`. */
export const wallRadius: StaticArray<f64> = reserve<f64>(MAX_BODIES);

const discX: StaticArray<f64> = reserve<f64>(MAX_BODIES);
const discY: StaticArray<f64> = reserve<f64>(MAX_BODIES);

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

export function isPlanet(wall: i32): bool {
  return wallRadius[wall] > SHIP_WALL;
}

function planetWall(radius: f64): f64 {
  return radius + SHIP_RADIUS + CLEARANCE;
}

/** A ship with room all round it traps nobody, and is left to the choice of a single move. */
function standsAlone(ship: i32): bool {
  const x = ships.x[ship];
  const y = ships.y[ship];
  return isOnMap(x, y, SHIP_WALL) && !hasShipBeside(ship, x, y) && !hasPlanetBeside(x, y);
}

function hasShipBeside(ship: i32, x: f64, y: f64): bool {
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

function hasPlanetBeside(x: f64, y: f64): bool {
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

export function isInside(offsetX: f64, offsetY: f64, radius: f64): bool {
  return offsetX * offsetX + offsetY * offsetY < radius * radius;
}

/** For `firstWall`: the leg ends at the ship's goal, which may lie inside a wall. */
export const TO_GOAL = -2;

/**
 * The first wall across a leg, or `NONE`. `purpose` is the wall at whose corner the leg ends, which is
 * not looked at, or `TO_GOAL`, or `NONE`. A leg may always lead out of a wall that it starts in.
 */
export function firstWall(fromX: f64, fromY: f64, toX: f64, toY: f64, purpose: i32): i32 {
  const legX = toX - fromX;
  const legY = toY - fromY;
  const legSquared = legX * legX + legY * legY;
  const reach = max(planetWall(extent.largestRadius), SHIP_WALL);
  const left = (legX < 0 ? toX : fromX) - reach;
  const right = (legX < 0 ? fromX : toX) + reach;
  const lastRow = walls.rowAt((legY < 0 ? fromY : toY) + reach);
  let first = NONE;
  let firstAlong = f64.POSITIVE_INFINITY;
  for (let row = walls.rowAt((legY < 0 ? toY : fromY) - reach); row <= lastRow; row++) {
    const end = walls.endOfRun(row, right);
    for (let slot = walls.startOfRun(row, left); slot < end; slot += ASC_FEATURE_SIMD ? 2 : 1) {
      let lanes = inline.always(inLine(slot, end, fromX, fromY, legX, legY, legSquared));
      for (; lanes; lanes &= lanes - 1) {
        const wall = slot + ctz(lanes);
        const wallX = walls.x[wall] - fromX;
        const wallY = walls.y[wall] - fromY;
        const along = wallX * legX + wallY * legY;
        if (along <= 0 || along >= firstAlong || wall === purpose) continue;
        const holdsEnd = purpose !== TO_GOAL && isInside(wallX - legX, wallY - legY, wallRadius[wall]);
        if (along >= legSquared && !holdsEnd) continue;
        first = wall;
        firstAlong = along;
      }
    }
  }
  return first;
}

/** A bit for each wall from `slot` on, as many as there are lanes, that the leg's line cuts. */
function inLine(slot: i32, end: i32, fromX: f64, fromY: f64, legX: f64, legY: f64, legSquared: f64): i32 {
  if (ASC_FEATURE_SIMD) {
    const offsetX = offsets(walls.x, slot, fromX);
    const offsetY = offsets(walls.y, slot, fromY);
    const across = cross(offsetX, offsetY, f64x2.splat(legX), f64x2.splat(legY));
    const width = f64x2.mul(square(loadVector(wallRadius, slot)), f64x2.splat(legSquared));
    return laneBits(f64x2.lt(square(across), width), slot, end);
  }
  const across = (walls.x[slot] - fromX) * legY - (walls.y[slot] - fromY) * legX;
  return i32(across * across < wallRadius[slot] * wallRadius[slot] * legSquared);
}
