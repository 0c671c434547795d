import { reserve } from "../../shared/memory";
import { SHIP_RADIUS } from "../limits";
import { findNearPoint, foundAt, foundBits, shipOf } from "./boxes";
import {
  HEIGHT,
  NEXT_SHIP_ID,
  NONE,
  PLANET_COUNT,
  PLANET_DOCKED,
  PLANET_HEALTH,
  PLANET_OWNER,
  PLANET_PRODUCTION,
  PLANET_RADIUS,
  PLANET_SIZE,
  PLANET_X,
  PLANET_Y,
  PLAYER_BUILT,
  planetAt,
  playerAt,
  SHIP_CAPACITY,
  SHIP_COUNT,
  SHIP_HEALTH,
  SHIP_ID,
  SHIP_OWNER,
  SHIP_PLANET,
  SHIP_PROGRESS,
  SHIP_STATUS,
  SHIP_X,
  SHIP_Y,
  shipAt,
  UNDOCKED,
  WIDTH,
} from "./state";

export const PRODUCTION_PER_TURN = 6;
export const SHIP_COST = 72;
const MAX_HEALTH: f64 = 255;
/** From a new ship's centre to any hull. */
const CLEARANCE: f64 = 1.5;

/**
 * The steps from a planet's surface to its spawn points, in the engine's order, each with the correctly rounded
 * cosine and sine of its angle. The nine shorter steps never clear the planet itself.
 */
// biome-ignore-start lint/suspicious/noApproximativeNumericConstant: the last bits matter
// biome-ignore format: a row for each point
const STEPS: StaticArray<f64> = [
  -2, -2, -0.7071067811865475, -0.7071067811865476,
  -2, -1, -0.8944271909999159, -0.4472135954999581,
  -2, 0, -1, 1.2246467991473532e-16,
  -2, 1, -0.8944271909999159, 0.4472135954999581,
  -2, 2, -0.7071067811865475, 0.7071067811865476,
  -1, -2, -0.4472135954999579, -0.8944271909999159,
  -1, 2, -0.4472135954999579, 0.8944271909999159,
  0, -2, 6.123233995736766e-17, -1,
  0, 2, 6.123233995736766e-17, 1,
  1, -2, 0.44721359549995804, -0.8944271909999159,
  1, 2, 0.44721359549995804, 0.8944271909999159,
  2, -2, 0.7071067811865476, -0.7071067811865475,
  2, -1, 0.8944271909999159, -0.4472135954999579,
  2, 0, 1, 0,
  2, 1, 0.8944271909999159, 0.4472135954999579,
  2, 2, 0.7071067811865476, 0.7071067811865475,
];
// biome-ignore-end lint/suspicious/noApproximativeNumericConstant: end of the table
const POINTS = 16;
/** Squared distances that are this close may be a tie on paper. */
const NEAR_TIE: f64 = 1e-9;
const TRIED: f64 = 1e300;
const toCentre: StaticArray<f64> = reserve<f64>(POINTS);

/** Wrecks are still in the list, and the first `movedCount` ships are in the broad phase. */
export function produce(state: StaticArray<f64>, movedCount: i32): void {
  const planetCount = i32(state[PLANET_COUNT]);
  for (let planet = 0; planet < planetCount; planet++) {
    const at = planetAt(planet);
    const docked = i32(state[at + PLANET_DOCKED]);
    // The engine's counter has 16 bits.
    let stored = (i32(state[at + PLANET_PRODUCTION]) + PRODUCTION_PER_TURN * docked) & 0xffff;
    while (stored >= SHIP_COST && docked > 0 && spawn(state, at, movedCount)) stored -= SHIP_COST;
    state[at + PLANET_PRODUCTION] = f64(stored);
  }
}

/** At the free point that is nearest to the map's centre, if there is one. */
function spawn(state: StaticArray<f64>, planet: i32, movedCount: i32): bool {
  if (state[SHIP_COUNT] >= state[SHIP_CAPACITY]) return false;
  const radius = state[planet + PLANET_RADIUS];
  const awayX = state[planet + PLANET_X] - state[WIDTH] / 2;
  const awayY = state[planet + PLANET_Y] - state[HEIGHT] / 2;
  for (let point = 0; point < POINTS; point++) {
    const x = awayX + offset(point, 0, radius);
    const y = awayY + offset(point, 1, radius);
    toCentre[point] = x * x + y * y;
  }
  for (let tries = 0; tries < POINTS; tries++) {
    const point = nearestPoint(awayX, awayY, radius);
    toCentre[point] = TRIED;
    const x = state[planet + PLANET_X] + offset(point, 0, radius);
    const y = state[planet + PLANET_Y] + offset(point, 1, radius);
    if (!isFree(state, x, y, movedCount)) continue;
    launch(state, x, y, state[planet + PLANET_OWNER]);
    return true;
  }
  return false;
}

function offset(point: i32, axis: i32, radius: f64): f64 {
  return STEPS[4 * point + axis] + radius * STEPS[4 * point + 2 + axis];
}

function nearestPoint(awayX: f64, awayY: f64, radius: f64): i32 {
  let nearest = 0;
  for (let point = 1; point < POINTS; point++) {
    const gain = toCentre[nearest] - toCentre[point];
    if (gain < -NEAR_TIE || toCentre[point] === TRIED) continue;
    if (
      gain > NEAR_TIE ||
      fineDistance(point, awayX, awayY, radius) < fineDistance(nearest, awayX, awayY, radius)
    ) {
      nearest = point;
    }
  }
  return nearest;
}

/** Mirror images tie on paper, and the engine's 80 bits choose. This carries each rounding error along to match. */
function fineDistance(point: i32, awayX: f64, awayY: f64, radius: f64): f64 {
  const stepX = offset(point, 0, radius);
  const stepY = offset(point, 1, radius);
  const x = awayX + stepX;
  const y = awayY + stepY;
  const errorX = squareError(x) + 2 * x * sumError(awayX, stepX);
  const errorY = squareError(y) + 2 * y * sumError(awayY, stepY);
  return Math.sqrt(x * x + y * y + (sumError(x * x, y * y) + errorX + errorY));
}

function sumError(left: f64, right: f64): f64 {
  const rightPart = left + right - left;
  return left - (left + right - rightPart) + (right - rightPart);
}

/** The halves of 26 bits multiply exactly. */
function squareError(value: f64): f64 {
  const scaled = value * 134_217_729;
  const high = scaled - (scaled - value);
  const low = value - high;
  return high * high - value * value + 2 * high * low + low * low;
}

function isFree(state: StaticArray<f64>, x: f64, y: f64, movedCount: i32): bool {
  if (x < 0 || y < 0 || x >= state[WIDTH] || y >= state[HEIGHT]) return false;
  const found = findNearPoint(0, x, y, CLEARANCE, false, 0);
  for (let word = 0; word < found; word++) {
    for (let bits = foundBits[word]; bits !== 0; bits &= bits - 1) {
      if (isInTheWay(state, shipOf(foundAt(word, bits)), x, y)) return false;
    }
  }
  for (let ship = movedCount; ship < i32(state[SHIP_COUNT]); ship++)
    if (isInTheWay(state, ship, x, y)) return false;
  const end = shipAt(state, 0);
  for (let at = planetAt(0); at < end; at += PLANET_SIZE) {
    const isNear = isWithin(
      state[at + PLANET_X] - x,
      state[at + PLANET_Y] - y,
      CLEARANCE + state[at + PLANET_RADIUS],
    );
    if (isNear && state[at + PLANET_HEALTH] > 0) return false;
  }
  return true;
}

function isInTheWay(state: StaticArray<f64>, ship: i32, x: f64, y: f64): bool {
  const at = shipAt(state, ship);
  return (
    isWithin(state[at + SHIP_X] - x, state[at + SHIP_Y] - y, CLEARANCE + SHIP_RADIUS) &&
    state[at + SHIP_HEALTH] > 0
  );
}

function isWithin(x: f64, y: f64, reach: f64): bool {
  return x * x + y * y <= reach * reach;
}

function launch(state: StaticArray<f64>, x: f64, y: f64, owner: f64): void {
  const at = shipAt(state, i32(state[SHIP_COUNT]));
  state[at + SHIP_X] = x;
  state[at + SHIP_Y] = y;
  state[at + SHIP_ID] = state[NEXT_SHIP_ID];
  state[at + SHIP_OWNER] = owner;
  state[at + SHIP_HEALTH] = MAX_HEALTH;
  state[at + SHIP_STATUS] = UNDOCKED;
  state[at + SHIP_PLANET] = NONE;
  state[at + SHIP_PROGRESS] = 0;
  state[SHIP_COUNT] += 1;
  state[NEXT_SHIP_ID] += 1;
  state[playerAt(i32(owner)) + PLAYER_BUILT] += 1;
}
