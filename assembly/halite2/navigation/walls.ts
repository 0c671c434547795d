import { fillBytes, loadVector, reserve } from "../../shared/memory";
import { cross, fourBits, offsets, square } from "../lanes";
import { MAX_BODIES, MAX_SHIPS, SHIP_RADIUS } from "../limits";
import { listed, PointGrid } from "../point-grid";
import { clusterSize, findClusters } from "./clusters";
import { isParked, isUnderWay } from "./goals";
import { NONE } from "./obstacles";
import { extent, isOnMap, planets, radiusOf, ships, velocityX, velocityY } from "./scene";

/** Routes keep this far from hulls, since whole thrusts and angles cannot thread a gap with no play in it. */
const CLEARANCE = 0.1;
const SHIP_WALL: f64 = 2 * SHIP_RADIUS + CLEARANCE;

/** The discs that a route keeps a ship's centre out of: planets, and still ships that could trap it. */
export const walls: PointGrid = new PointGrid(MAX_BODIES);
/** By slot in `walls`. */
export const wallRadius: StaticArray<f64> = reserve<f64>(MAX_BODIES);

/** A cluster of walls up to this size is seen only from within the horizon, so a route costs the same on any map. */
const SMALL_CLUSTER = 44.0;
const HORIZON = 80.0;
/** How near a wall is for `isConfined`. */
const ELBOW_ROOM = 6.0;

/** By slot in `walls`: a friend at its goal. */
const isParkedWall: StaticArray<bool> = reserve<bool>(MAX_BODIES);
export let hasParkedWalls: bool = false;
/** The walls of the larger clusters again, with their radii and their slots in `walls`. */
const greatWalls: PointGrid = new PointGrid(MAX_BODIES);
const greatRadius: StaticArray<f64> = reserve<f64>(MAX_BODIES);
const wallOfGreat: StaticArray<i32> = reserve<i32>(MAX_BODIES);

const stillShips: StaticArray<i32> = reserve<i32>(MAX_SHIPS);
/** By slot in `ships`: there is no room to pass between it and a planet. */
const isByPlanet: StaticArray<bool> = reserve<bool>(MAX_SHIPS);

const discX: StaticArray<f64> = reserve<f64>(MAX_BODIES);
const discY: StaticArray<f64> = reserve<f64>(MAX_BODIES);
/** The ship or the wall that each disc was made from. */
const discSource: StaticArray<i32> = reserve<i32>(MAX_BODIES);

class View {
  x: f64 = 0;
  y: f64 = 0;
  ignoresParked: bool = false;
  /** For the leg being tested: how far along it the first wall so far is, times its length. */
  firstAlong: f64 = 0;
}

const view: View = new View();

/** Sets the ship for which `firstWall` answers. */
export function lookFrom(x: f64, y: f64, ignoresParked: bool): void {
  view.x = x;
  view.y = y;
  view.ignoresParked = ignoresParked;
}

export function buildWalls(): void {
  let count = 0;
  for (; count < planets.count; count++) {
    discX[count] = planets.x[count];
    discY[count] = planets.y[count];
  }
  markShipsByPlanets();
  const stillCount = listStillShips();
  for (let still = 0; still < stillCount; still++) {
    const ship = stillShips[still];
    if (standsAlone(ship)) continue;
    discX[count] = ships.x[ship];
    discY[count] = ships.y[ship];
    discSource[count++] = ship;
  }
  walls.build(discX, discY, count);
  hasParkedWalls = false;
  for (let disc = 0; disc < count; disc++) {
    const wall = walls.slotOf[disc];
    wallRadius[wall] = disc < planets.count ? planetWall(radiusOf[disc]) : SHIP_WALL;
    isParkedWall[wall] = disc >= planets.count && isParked(discSource[disc]);
    if (isParkedWall[wall]) hasParkedWalls = true;
  }
  buildGreatWalls();
}

function listStillShips(): i32 {
  let count = 0;
  for (let ship = 0; ship < ships.count; ship++) {
    stillShips[count] = ship;
    count += i32(!isUnderWay(ship)) & i32(velocityX[ship] === 0) & i32(velocityY[ship] === 0);
  }
  return count;
}

/** Planets are far fewer than ships, so it is they that look around. */
function markShipsByPlanets(): void {
  fillBytes(isByPlanet, ships.count, 0);
  for (let planet = 0; planet < planets.count; planet++) {
    const x = planets.x[planet];
    const y = planets.y[planet];
    const reach = radiusOf[planet] + planetWall(SHIP_WALL);
    const listedCount = ships.listAround(x, y, reach, reach);
    for (let place = 0; place < listedCount; place++) {
      const ship = listed[place];
      if (isInside(x - ships.x[ship], y - ships.y[ship], reach)) isByPlanet[ship] = true;
    }
  }
}

function buildGreatWalls(): void {
  findClusters(walls, wallRadius);
  let count = 0;
  for (let wall = 0; wall < walls.count; wall++) {
    if (clusterSize(wall) <= SMALL_CLUSTER) continue;
    discX[count] = walls.x[wall];
    discY[count] = walls.y[wall];
    discSource[count++] = wall;
  }
  greatWalls.build(discX, discY, count);
  for (let disc = 0; disc < count; disc++) {
    wallOfGreat[greatWalls.slotOf[disc]] = discSource[disc];
    greatRadius[greatWalls.slotOf[disc]] = wallRadius[discSource[disc]];
  }
}

/** Whether a wall that cannot be asked to move is close by. */
export function isConfined(ship: i32): bool {
  const x = ships.x[ship];
  const y = ships.y[ship];
  const reach = widestWall() + ELBOW_ROOM;
  const listedCount = walls.listAround(x, y, reach, reach);
  for (let place = 0; place < listedCount; place++) {
    const wall = listed[place];
    if (isParkedWall[wall]) continue;
    if (isInside(walls.x[wall] - x, walls.y[wall] - y, wallRadius[wall] + ELBOW_ROOM)) return true;
  }
  return false;
}

export function widestWall(): f64 {
  return max(planetWall(extent.largestRadius), SHIP_WALL);
}

export function isSeen(wall: i32): bool {
  return !(view.ignoresParked && isParkedWall[wall]);
}

function planetWall(radius: f64): f64 {
  return radius + SHIP_RADIUS + CLEARANCE;
}

/** A ship with room all round it traps nobody, and is left to the choice of a single move. */
function standsAlone(ship: i32): bool {
  const x = ships.x[ship];
  const y = ships.y[ship];
  return isOnMap(x, y, SHIP_WALL) && !isByPlanet[ship] && !hasShipBeside(ship, x, y);
}

function hasShipBeside(ship: i32, x: f64, y: f64): bool {
  const reach = 2 * SHIP_WALL;
  const listedCount = ships.listAround(x, y, reach, reach);
  for (let place = 0; place < listedCount; place++) {
    const slot = listed[place];
    if (i32(slot !== ship) & i32(isInside(ships.x[slot] - x, ships.y[slot] - y, reach))) return true;
  }
  return false;
}

export function hasPlanetWithin(x: f64, y: f64, distance: f64): bool {
  const reach = extent.largestRadius + distance;
  const listedCount = planets.listAround(x, y, reach, reach);
  for (let place = 0; place < listedCount; place++) {
    const slot = listed[place];
    if (isInside(planets.x[slot] - x, planets.y[slot] - y, radiusOf[slot] + distance)) return true;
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
  view.firstAlong = f64.POSITIVE_INFINITY;
  const near = firstAmong(walls, wallRadius, HORIZON, fromX, fromY, toX, toY, purpose);
  if (greatWalls.count === 0) return near;
  const reach = max(max(abs(fromX - view.x), abs(fromY - view.y)), max(abs(toX - view.x), abs(toY - view.y)));
  if (reach + widestWall() <= HORIZON) return near;
  const far = firstAmong(greatWalls, greatRadius, f64.POSITIVE_INFINITY, fromX, fromY, toX, toY, purpose);
  return far === NONE ? near : far;
}

function firstAmong(
  grid: PointGrid,
  radii: StaticArray<f64>,
  horizon: f64,
  fromX: f64,
  fromY: f64,
  toX: f64,
  toY: f64,
  purpose: i32,
): i32 {
  const legX = toX - fromX;
  const legY = toY - fromY;
  const legSquared = legX * legX + legY * legY;
  const reach = widestWall();
  const left = max((legX < 0 ? toX : fromX) - reach, view.x - horizon);
  const right = min((legX < 0 ? fromX : toX) + reach, view.x + horizon);
  const top = max((legY < 0 ? toY : fromY) - reach, view.y - horizon);
  const bottom = min((legY < 0 ? fromY : toY) + reach, view.y + horizon);
  if (left > right || top > bottom) return NONE;
  const lastRow = grid.rowAt(bottom);
  const firstColumn = grid.columnAt(left);
  const endColumn = grid.columnAt(right) + 1;
  let first = NONE;
  let firstAlong = view.firstAlong;
  for (let row = grid.rowAt(top); row <= lastRow; row++) {
    const end = grid.startOfCell(row, endColumn);
    for (let slot = grid.startOfCell(row, firstColumn); slot < end; slot += ASC_FEATURE_SIMD ? 4 : 1) {
      let lanes = inline.always(inLine(grid, radii, slot, end, fromX, fromY, legX, legY, legSquared));
      for (; lanes; lanes &= lanes - 1) {
        const wall = grid === walls ? slot + ctz(lanes) : wallOfGreat[slot + ctz(lanes)];
        const wallX = walls.x[wall] - fromX;
        const wallY = walls.y[wall] - fromY;
        const along = wallX * legX + wallY * legY;
        if (along <= 0 || along >= firstAlong || wall === purpose) continue;
        if (!isSeen(wall)) continue;
        const holdsEnd = purpose !== TO_GOAL && isInside(wallX - legX, wallY - legY, wallRadius[wall]);
        if (along >= legSquared && !holdsEnd) continue;
        first = wall;
        firstAlong = along;
      }
    }
  }
  view.firstAlong = firstAlong;
  return first;
}

/** A bit for each wall from `slot` on, four with SIMD and otherwise one, that the leg's line cuts. */
function inLine(
  grid: PointGrid,
  radii: StaticArray<f64>,
  slot: i32,
  end: i32,
  fromX: f64,
  fromY: f64,
  legX: f64,
  legY: f64,
  legSquared: f64,
): i32 {
  if (ASC_FEATURE_SIMD) {
    const low = inline.always(areCut(grid, radii, slot, fromX, fromY, legX, legY, legSquared));
    const high = inline.always(areCut(grid, radii, slot + 2, fromX, fromY, legX, legY, legSquared));
    return inline.always(fourBits(low, high, slot, end));
  }
  const across = (grid.x[slot] - fromX) * legY - (grid.y[slot] - fromY) * legX;
  return i32(across * across < radii[slot] * radii[slot] * legSquared);
}

function areCut(
  grid: PointGrid,
  radii: StaticArray<f64>,
  slot: i32,
  fromX: f64,
  fromY: f64,
  legX: f64,
  legY: f64,
  legSquared: f64,
): v128 {
  const across = cross(
    offsets(grid.x, slot, fromX),
    offsets(grid.y, slot, fromY),
    f64x2.splat(legX),
    f64x2.splat(legY),
  );
  return f64x2.lt(square(across), f64x2.mul(square(loadVector(radii, slot)), f64x2.splat(legSquared)));
}
