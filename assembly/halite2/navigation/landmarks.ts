// A costly route is remembered as a few landmarks, so that later turns, and neighbours, search only as far as the next.
import { goalShift, goalX, goalY, isParked } from "./goals";
import { isGoalFree } from "./neighbours";
import { nodeTravelled, nodeX, nodeY } from "./nodes";
import { NONE } from "./obstacles";
import {
  IS_BARGING,
  IS_DEAD_END,
  LANDMARK_COUNT,
  LANDMARKS,
  MAX_LANDMARKS,
  note,
  noted,
  ROUTE_LIFE,
  recall,
} from "./records";
import { findRoute, MAX_LEGS_PER_SEARCH, outcome, straightRoute, waypointCount, waypoints } from "./route";
import { lengthOf, ships } from "./scene";
import { firstWall, hasParkedWalls, lookFrom, TO_GOAL } from "./walls";

/** In legs tested. A search for a landmark gets no more. */
const COSTLY = 400;
/** In turns. A shorter way that opens is noticed within this time. */
const LIFE = 12;
const SPACING = 16.0;
/** A landmark this near has been passed. */
const PASSED = 12.0;
/** A route serves for a start and a goal that are this near its own. */
const SHARING_RANGE = 16.0;

/** The last ship of this batch to find a costly route. */
let guide: i32 = NONE;

export function forgetGuide(): void {
  guide = NONE;
}

/** Leaves a route in `waypoints`, unless the way to the goal is straight. */
export function planRoute(ship: i32): bool {
  const x = ships.x[ship];
  const y = ships.y[ship];
  const isBarging =
    recall(ship, IS_BARGING) === 1 && goalShift(ship) < 1 && !isParked(ship) && isGoalFree(ship);
  if (isBarging) note(ship, IS_BARGING, 1);
  lookFrom(x, y, isBarging);
  const blocker = firstWall(x, y, goalX[ship], goalY[ship], TO_GOAL);
  if (blocker === NONE) return false;
  if (recallLandmarks(ship) && followLandmarks(ship, blocker)) return true;
  if (borrowLandmarks(ship) && followLandmarks(ship, blocker)) return true;
  findRoute(x, y, goalX[ship], goalY[ship], blocker, MAX_LEGS_PER_SEARCH);
  if (outcome.isDeadEnd && !isBarging && hasParkedWalls && isGoalFree(ship)) tryBarging(ship, blocker);
  if (outcome.legsTested > COSTLY && (outcome.hasArrived || outcome.isDeadEnd)) noteLandmarks(ship);
  else if (noted(ship, ROUTE_LIFE) > 0) note(ship, ROUTE_LIFE, 0);
  return true;
}

/** Searches again as if the friends at their goals were not there, since they can be asked to move. */
function tryBarging(ship: i32, blocker: i32): void {
  const x = ships.x[ship];
  const y = ships.y[ship];
  lookFrom(x, y, true);
  if (reach(ship, goalX[ship], goalY[ship], MAX_LEGS_PER_SEARCH)) note(ship, IS_BARGING, 1);
  else {
    lookFrom(x, y, false);
    findRoute(x, y, goalX[ship], goalY[ship], blocker, MAX_LEGS_PER_SEARCH);
  }
}

function reach(ship: i32, toX: f64, toY: f64, maxLegs: i32): bool {
  const x = ships.x[ship];
  const y = ships.y[ship];
  const blocker = firstWall(x, y, toX, toY, TO_GOAL);
  if (blocker === NONE) straightRoute(x, y, toX, toY);
  else findRoute(x, y, toX, toY, blocker, maxLegs);
  return outcome.hasArrived;
}

function recallLandmarks(ship: i32): bool {
  if (recall(ship, ROUTE_LIFE) <= 1 || goalShift(ship) > 1) return false;
  for (let field = ROUTE_LIFE; field < LANDMARKS + 2 * MAX_LANDMARKS; field++) {
    note(ship, field, recall(ship, field));
  }
  note(ship, ROUTE_LIFE, recall(ship, ROUTE_LIFE) - 1);
  return true;
}

function borrowLandmarks(ship: i32): bool {
  if (guide === NONE || noted(guide, IS_BARGING) !== noted(ship, IS_BARGING)) return false;
  if (!isBeside(ships.x[ship], ships.y[ship], ships.x[guide], ships.y[guide])) return false;
  if (!isBeside(goalX[ship], goalY[ship], goalX[guide], goalY[guide])) return false;
  for (let field = ROUTE_LIFE; field < LANDMARKS + 2 * MAX_LANDMARKS; field++) {
    note(ship, field, noted(guide, field));
  }
  return true;
}

function isBeside(x: f64, y: f64, otherX: f64, otherY: f64): bool {
  return (
    lengthOf(otherX - x, otherY - y) < SHARING_RANGE && firstWall(x, y, otherX, otherY, TO_GOAL) === NONE
  );
}

/** Drops the landmarks that have been passed, and finds the way to the next. After the last comes the goal. */
function followLandmarks(ship: i32, blocker: i32): bool {
  const x = ships.x[ship];
  const y = ships.y[ship];
  for (let count = i32(noted(ship, LANDMARK_COUNT)); count > 0; count--) {
    const nextX = noted(ship, LANDMARKS);
    const nextY = noted(ship, LANDMARKS + 1);
    // The end of a route that falls short must be reached, or the ship would turn back towards its goal.
    const range = count === 1 && noted(ship, IS_DEAD_END) === 1 ? 2.0 : PASSED;
    if (lengthOf(nextX - x, nextY - y) > range || firstWall(x, y, nextX, nextY, TO_GOAL) !== NONE) {
      return reach(ship, nextX, nextY, COSTLY);
    }
    for (let field = LANDMARKS; field < LANDMARKS + 2 * (count - 1); field++) {
      note(ship, field, noted(ship, field + 2));
    }
    note(ship, LANDMARK_COUNT, count - 1);
  }
  findRoute(x, y, goalX[ship], goalY[ship], blocker, COSTLY);
  return outcome.hasArrived || noted(ship, IS_DEAD_END) === 1;
}

function noteLandmarks(ship: i32): void {
  const last = outcome.hasArrived ? 1 : 0;
  let count = 0;
  let travelled = 0.0;
  let next = waypointCount - 2;
  for (; next >= last && count < MAX_LANDMARKS; next--) {
    const node = waypoints[next];
    // Where a long leg starts is a landmark too, so that each is found by a short search or in plain sight.
    if (next > last && nodeTravelled[waypoints[next - 1]] < travelled + SPACING) continue;
    note(ship, LANDMARKS + 2 * count, nodeX[node]);
    note(ship, LANDMARKS + 2 * count + 1, nodeY[node]);
    travelled = nodeTravelled[node];
    count++;
  }
  note(ship, LANDMARK_COUNT, count);
  note(ship, IS_DEAD_END, f64(outcome.isDeadEnd && next < last));
  note(ship, ROUTE_LIFE, LIFE);
  if (outcome.hasArrived) guide = ship;
}
