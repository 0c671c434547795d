import { reserve } from "../../shared/memory";
import { cosines, results, sines, targetKey } from "../buffers";
import { DEGREES, MAX_SHIPS, MAX_THRUST } from "../limits";
import { aimAtGoal, aimX, aimY, headingX, headingY, isOnDetour } from "./aim";
import {
  distanceToGoal,
  fleet,
  fleetSize,
  goalOf,
  goalX,
  goalY,
  isUnderWay,
  loadGoals,
  shipOf,
} from "./goals";
import { forgetGuide } from "./landmarks";
import { isGoalFree } from "./neighbours";
import { gatherObstacles, NONE } from "./obstacles";
import {
  DELAY,
  GOAL_X,
  GOAL_Y,
  hasNewRecord,
  loadRecords,
  MOVE_X,
  MOVE_Y,
  newRecordCount,
  note,
  recall,
  SHIP_ID,
} from "./records";
import { CLEARING, FREE, grantRightOfWay, HOLDING, noteDelay, roleOf } from "./right-of-way";
import { resetRouteBudget } from "./route";
import { loadScene, NAVIGATED, ships, stateOf, velocityX, velocityY, WAITING, YIELDING } from "./scene";
import { bestMove, STAY } from "./sweep";
import { isWedgedHeadOn, shipAhead } from "./traffic";
import { buildWalls } from "./walls";
import { weave } from "./weaving";

/** The delay after which a ship moves even if that gains nothing. */
const RESTLESS = 2.0;
const DESPERATE = 6.0;
const SIDESTEP = 2.0;

/** Each of these ships is waiting for the next to get out of its way. */
const queue: StaticArray<i32> = reserve<i32>(MAX_SHIPS);

/**
 * Puts in `results` a move for each goal: `goalShip`, whose id is `targetKey`, is to get to `targetX`, `targetY`.
 * Routes, right of way and weaving only set aims; the moves are safe whatever those are.
 * Returns the number of new records.
 */
export function navigate(
  shipCount: i32,
  planetCount: i32,
  goalCount: i32,
  recordCount: i32,
  width: f64,
  height: f64,
): i32 {
  loadScene(shipCount, planetCount, width, height);
  loadRecords(recordCount);
  loadGoals(goalCount);
  buildWalls();
  aimAll();
  grantRightOfWay();
  weave();
  for (let goal = 0; goal < goalCount; goal++) {
    if (stateOf[shipOf(goal)] === WAITING) settleFrontFirst(shipOf(goal));
  }
  for (let member = 0; member < fleetSize; member++) remember(fleet[member]);
  return newRecordCount;
}

/** In the order of the map: neighbours have like routes, which suits the cache and the branch predictor. */
function aimAll(): void {
  resetRouteBudget();
  forgetGuide();
  for (let member = 0; member < fleetSize; member++) {
    const ship = fleet[member];
    stateOf[ship] = WAITING;
    aimAtGoal(ship);
  }
}

function remember(ship: i32): void {
  noteDelay(ship);
  if (!hasNewRecord(ship)) return;
  note(ship, SHIP_ID, targetKey[goalOf[ship]]);
  note(ship, GOAL_X, goalX[ship]);
  note(ship, GOAL_Y, goalY[ship]);
  note(ship, MOVE_X, velocityX[ship]);
  note(ship, MOVE_Y, velocityY[ship]);
}

/** Settles the ships in this one's way before it, so that a column advances as one, in whatever order. */
function settleFrontFirst(first: i32): void {
  queue[0] = first;
  let depth = 0;
  while (depth >= 0) {
    const ship = queue[depth];
    stateOf[ship] = YIELDING;
    const ahead = shipAhead(ship, WAITING);
    if (ahead !== NONE) queue[++depth] = ahead;
    else if (trySettle(ship, depth > 0 ? queue[depth - 1] : NONE)) depth--;
  }
}

/** `follower` is the ship that waits for this one. False if this one has been turned round instead. */
function trySettle(ship: i32, follower: i32): bool {
  gatherObstacles(ship);
  let move = bestMove(ship, aimX[ship], aimY[ship], false);
  if (move === STAY && wouldStick(ship, follower)) move = shakeLoose(ship);
  const thrust = move / DEGREES;
  const moveX = thrust * cosines[move % DEGREES];
  const moveY = thrust * sines[move % DEGREES];
  const mayBackOut =
    follower !== NONE && roleOf[ship] === FREE && roleOf[follower] === FREE && isFarFromGoal(ship);
  if (mayBackOut && isWedgedHeadOn(ship, follower, moveX, moveY)) {
    aimX[ship] = aimX[follower];
    aimY[ship] = aimY[follower];
    return false;
  }
  results[goalOf[ship]] = move;
  velocityX[ship] = moveX;
  velocityY[ship] = moveY;
  stateOf[ship] = NAVIGATED;
  return true;
}

/** Where staying is the best move, it is the best in the next turn too. So a jam must be shaken loose. */
function wouldStick(ship: i32, follower: i32): bool {
  if (roleOf[ship] === HOLDING) return false;
  if (roleOf[ship] === CLEARING || isOnDetour[ship]) return true;
  if (recall(ship, DELAY) >= RESTLESS && isUnderWay(ship) && isGoalFree(ship)) return true;
  return isFarFromGoal(ship) && (follower !== NONE || shipAhead(ship, NAVIGATED) !== NONE);
}

/** A ship that has been stuck for long tries a side, chosen by the last digits of its place, in place of the least move. */
function shakeLoose(ship: i32): i32 {
  if (recall(ship, DELAY) < DESPERATE || roleOf[ship] === CLEARING)
    return bestMove(ship, aimX[ship], aimY[ship], true);
  const side = i32((ships.x[ship] + ships.y[ship]) * 1024) & 1 ? SIDESTEP : -SIDESTEP;
  return bestMove(ship, -side * headingY[ship], side * headingX[ship], true);
}

function isFarFromGoal(ship: i32): bool {
  return distanceToGoal[ship] > MAX_THRUST;
}
