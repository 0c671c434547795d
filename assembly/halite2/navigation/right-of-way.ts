// Breaks jams. A ship that is held up claims the lane ahead, and ships of lower rank clear it or wait.
// Rank is a strict order and passes down each chain of pushes, as in PIBT, so the first in rank always has a way.
import { fillBytes, reserve } from "../../shared/memory";
import { MAX_SHIPS, MAX_THRUST } from "../limits";
import { aimAheadOf, aimX, aimY, bearingX, bearingY, headingX, headingY } from "./aim";
import {
  distanceToGoal,
  fleet,
  fleetSize,
  goalOf,
  goalShift,
  goalX,
  goalY,
  isParked,
  isUnderWay,
} from "./goals";
import { findInStrip, isGoalFree, neighbourAhead, neighbourAside, neighbours } from "./neighbours";
import { NONE } from "./obstacles";
import {
  DELAY,
  IS_BARGING,
  IS_DEAD_END,
  IS_DISPLACED,
  MOVE_X,
  MOVE_Y,
  note,
  noted,
  recall,
  WAITED,
} from "./records";
import { lengthOf, ships, velocityX, velocityY } from "./scene";
import { firstWall, isConfined, lookFrom } from "./walls";

/** A ship's role in this turn. */
export const FREE = 0;
/** It has claimed a lane, or flies the same way in one. */
export const LEADING = 1;
export const HOLDING = 2;
export const CLEARING = 3;

/** Of the speed wanted: less progress than this adds to a ship's delay. */
const SLOW = 0.4;
const MAX_DELAY = 8.0;
/** The delay at which a ship claims its lane: beside a wall, and in the open, where most jams clear themselves. */
const DELAY_BY_WALL = 2.0;
const DELAY_IN_OPEN = 7.0;
const LANE_LENGTH = 10.0;
const LANE_HALF_WIDTH = 1.6;
/** A ship that stands at its goal is moved only if it is this close in front. */
const NUDGE_LENGTH = 3.0;
const NUDGE_HALF_WIDTH = 1.1;
/** Oncoming ships wait, rather than enter a lane, within this strip. */
const APRON_BACK = 3.0;
const APRON_LENGTH = 16.0;
const APRON_HALF_WIDTH = 8.0;
/** How far a ship goes to clear a lane, and the strip in which it pushes others. */
const CLEARING_STEP = 4.0;
const NUDGE_STEP = 2.0;
const PUSH_LENGTH = 3.0;
const PUSH_HALF_WIDTH = 1.2;
/** Ships in this strip behind one that waits do so too. A crowd that stays loose can be flown through. */
const QUEUE_LENGTH = 6.0;
const QUEUE_HALF_WIDTH = 2.0;
/** A ship that has given way for this long takes first rank. Each change of direction costs some ten turns. */
const PATIENCE = 60.0;
const FORGETTING = 0.9;
/** Cosines: ships above the first go the same way, and ones below the second at least cross. */
const ALIKE = 0.5;
const CROSSING = 0.3;
/** More than any distance on a map. */
const TIER = 1e10;
/** Keeps the goals of a symmetric scene from tying. */
const SKEW_X = 0.137;
const SKEW_Y = 0.059;

/**
 * In and out: the x and y of the favoured goal, and the turns that it has left. Ships rank by how near their goals
 * are to it, so those bound the same way rank together, and a gap serves one whole stream at a time.
 */
export const favour: StaticArray<f64> = reserve<f64>(3);
export const FAVOUR_LIFE = 2;
const FAVOUR_TURNS = 8.0;

/** By slot in `ships`. */
export const roleOf: StaticArray<i32> = reserve<i32>(MAX_SHIPS);
const rankOf: StaticArray<f64> = reserve<f64>(MAX_SHIPS);
/** A heap, with the first in rank on top. */
const claimants: StaticArray<i32> = reserve<i32>(MAX_SHIPS);
/** Those who give way to one claim. A ship may hold at first, and then have to clear. */
const yielders: StaticArray<i32> = reserve<i32>(2 * MAX_SHIPS);
let yielderCount: i32 = 0;
let hasFavourChanged: bool = false;

export function grantRightOfWay(): void {
  fillBytes(roleOf, ships.count, 0);
  let count = 0;
  for (let member = 0; member < fleetSize; member++) {
    const ship = fleet[member];
    if (hasClaim(ship)) claimants[count++] = ship;
  }
  favour[FAVOUR_LIFE] = max(favour[FAVOUR_LIFE] - 1, 0.0);
  hasFavourChanged = false;
  if (count === 0) return;
  chooseFavour(claimants[0]);
  for (let member = 0; member < fleetSize; member++) rankOf[fleet[member]] = rank(fleet[member]);
  for (let place = (count >> 1) - 1; place >= 0; place--) siftDown(place, count);
  while (count > 0) {
    const ship = claimants[0];
    claimants[0] = claimants[--count];
    siftDown(0, count);
    if (roleOf[ship] <= LEADING) claimLane(ship);
  }
}

function hasClaim(ship: i32): bool {
  const delay = recall(ship, DELAY);
  if (delay < DELAY_BY_WALL || !isUnderWay(ship) || noted(ship, IS_DEAD_END) === 1) return false;
  if (distanceToGoal[ship] <= MAX_THRUST && !isGoalFree(ship)) return false;
  return delay >= DELAY_IN_OPEN || noted(ship, IS_BARGING) === 1 || isConfined(ship);
}

function chooseFavour(claimant: i32): void {
  let chosen = favour[FAVOUR_LIFE] === 0 ? claimant : NONE;
  let longest = PATIENCE;
  for (let member = 0; member < fleetSize; member++) {
    const ship = fleet[member];
    if (!isUnderWay(ship) || recall(ship, WAITED) < longest) continue;
    longest = recall(ship, WAITED);
    chosen = ship;
  }
  hasFavourChanged = chosen !== NONE;
  favour[FAVOUR_LIFE] = FAVOUR_TURNS;
  if (chosen === NONE) return;
  favour[0] = goalX[chosen] + SKEW_X;
  favour[1] = goalY[chosen] + SKEW_Y;
}

/** Last are the ships at their goals, and just above them those on their way back, which would else push in again. */
function rank(ship: i32): f64 {
  const tier = isParked(ship) ? 2 : i32(wasDisplaced(ship));
  return -tier * TIER - lengthOf(goalX[ship] - favour[0], goalY[ship] - favour[1]);
}

function wasDisplaced(ship: i32): bool {
  return recall(ship, IS_DISPLACED) === 1 && goalShift(ship) < 1;
}

function siftDown(start: i32, count: i32): void {
  const ship = claimants[start];
  let place = start;
  for (let child = 2 * place + 1; child < count; child = 2 * place + 1) {
    if (child + 1 < count && rankOf[claimants[child + 1]] > rankOf[claimants[child]]) child++;
    if (rankOf[claimants[child]] <= rankOf[ship]) break;
    claimants[place] = claimants[child];
    place = child;
  }
  claimants[place] = ship;
}

function mustYield(ship: i32, claimant: i32): bool {
  const role = roleOf[ship];
  return goalOf[ship] !== NONE && (role === FREE || role === HOLDING) && rankOf[ship] < rankOf[claimant];
}

function agreement(ship: i32, other: i32): f64 {
  return bearingX[ship] * bearingX[other] + bearingY[ship] * bearingY[other];
}

function claimLane(claimant: i32): void {
  const alongX = headingX[claimant];
  const alongY = headingY[claimant];
  const room = distanceToGoal[claimant] + 1;
  const isStuck = recall(claimant, DELAY) >= DELAY_IN_OPEN;
  const mayNudge = (isStuck || noted(claimant, IS_BARGING) === 1) && isGoalFree(claimant);
  const hasApron = room > MAX_THRUST && isConfined(claimant);
  const count = hasApron
    ? findInStrip(claimant, alongX, alongY, APRON_BACK, min(APRON_LENGTH, room), APRON_HALF_WIDTH)
    : findInStrip(claimant, alongX, alongY, 1, min(LANE_LENGTH, room), LANE_HALF_WIDTH);
  roleOf[claimant] = LEADING;
  yielderCount = 0;
  for (let index = 0; index < count; index++) {
    const ship = neighbours[index];
    if (!mustYield(ship, claimant)) continue;
    const ahead = neighbourAhead[index];
    const aside = neighbourAside[index];
    const isInLane = ahead > -1 && ahead < LANE_LENGTH && abs(aside) < LANE_HALF_WIDTH;
    const isClose = ahead > 0 && ahead < NUDGE_LENGTH && abs(aside) < NUDGE_HALF_WIDTH;
    // Out of the lane, by the nearer side, and onwards for want of room there.
    const side = aside > 0 ? 1.0 : -1.0;
    const awayX = alongX - side * alongY;
    const awayY = alongY + side * alongX;
    if (isParked(ship)) {
      if (mayNudge && isClose) clear(ship, awayX, awayY);
    } else if (agreement(ship, claimant) < 0 || (isStuck && isClose && isHeadOn(ship, claimant))) {
      if (isInLane) clear(ship, awayX, awayY);
      else hold(ship);
    } else if (isInLane && roleOf[ship] === FREE) roleOf[ship] = LEADING;
    else if (isStuck && isClose) clear(ship, awayX, awayY);
  }
  for (let index = 0; index < yielderCount; index++) {
    const ship = yielders[index];
    if (roleOf[ship] === CLEARING) pushOn(ship, claimant, mayNudge);
    if (hasApron) holdQueue(ship, claimant);
  }
}

/** Round a sharp bend, ships that meet may have like bearings. */
function isHeadOn(ship: i32, other: i32): bool {
  return headingX[ship] * headingX[other] + headingY[ship] * headingY[other] < -ALIKE;
}

function hold(ship: i32): void {
  if (roleOf[ship] !== FREE) return;
  roleOf[ship] = HOLDING;
  aimX[ship] = 0;
  aimY[ship] = 0;
  yielders[yielderCount++] = ship;
}

function clear(ship: i32, awayX: f64, awayY: f64): void {
  roleOf[ship] = CLEARING;
  aimX[ship] = awayX;
  aimY[ship] = awayY;
  yielders[yielderCount++] = ship;
}

/** Settles where a ship clears to, and has those in its way there clear too. */
function pushOn(ship: i32, claimant: i32, mayNudge: bool): void {
  const x = ships.x[ship];
  const y = ships.y[ship];
  const probe = PUSH_LENGTH / lengthOf(aimX[ship], aimY[ship]);
  lookFrom(x, y, true);
  if (firstWall(x, y, x + aimX[ship] * probe, y + aimY[ship] * probe, NONE) !== NONE)
    aimAheadOf(ship, claimant);
  const length = lengthOf(aimX[ship], aimY[ship]);
  const awayX = length > 0 ? aimX[ship] / length : headingX[claimant];
  const awayY = length > 0 ? aimY[ship] / length : headingY[claimant];
  const step = isParked(ship) ? NUDGE_STEP : CLEARING_STEP;
  aimX[ship] = awayX * step;
  aimY[ship] = awayY * step;
  const count = findInStrip(ship, awayX, awayY, 0, min(PUSH_LENGTH, step), PUSH_HALF_WIDTH);
  for (let index = 0; index < count; index++) {
    const other = neighbours[index];
    if (!mustYield(other, claimant)) continue;
    if (isParked(other) ? mayNudge : roleOf[other] === HOLDING || agreement(other, claimant) < CROSSING)
      clear(other, awayX, awayY);
  }
}

function holdQueue(ship: i32, claimant: i32): void {
  if (distanceToGoal[ship] <= MAX_THRUST) return;
  const count = findInStrip(ship, -headingX[ship], -headingY[ship], 0, QUEUE_LENGTH, QUEUE_HALF_WIDTH);
  for (let index = 0; index < count; index++) {
    const other = neighbours[index];
    if (!mustYield(other, claimant) || distanceToGoal[other] <= MAX_THRUST) continue;
    if (agreement(other, ship) > ALIKE && agreement(other, claimant) < 0) hold(other);
  }
}

/** Once the ship has its move. */
export function noteDelay(ship: i32): void {
  const isYielding = roleOf[ship] >= HOLDING;
  if (isParked(ship)) {
    if (isYielding) note(ship, IS_DISPLACED, 1);
    return;
  }
  if (wasDisplaced(ship)) note(ship, IS_DISPLACED, 1);
  const progress = velocityX[ship] * headingX[ship] + velocityY[ship] * headingY[ship];
  const isTurningBack = velocityX[ship] * recall(ship, MOVE_X) + velocityY[ship] * recall(ship, MOVE_Y) < 0;
  // A ship that goes to and fro makes progress in every other turn.
  const isSlow =
    progress < SLOW * min(distanceToGoal[ship], MAX_THRUST) || (isTurningBack && recall(ship, DELAY) > 1);
  const change = isSlow ? 1.0 : -1.0;
  const delay = min(recall(ship, DELAY) + change, MAX_DELAY);
  if (delay > 0) note(ship, DELAY, delay);
  const waited = isYielding ? recall(ship, WAITED) + 1 : recall(ship, WAITED) * FORGETTING;
  if (waited >= 1 && !hasFavourChanged) note(ship, WAITED, waited);
}
