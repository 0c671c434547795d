import { fillBytes, reserve } from "../../shared/memory";
import { cosines, goalShip, results, sines, targetX, targetY } from "../buffers";
import { DEGREES, MAX_SHIPS, MAX_THRUST } from "../limits";
import { aimAlongRoute, aimX, aimY } from "./aim";
import { gatherObstacles, NONE } from "./obstacles";
import { resetRouteBudget } from "./route";
import {
  lengthOf,
  loadScene,
  NAVIGATED,
  ships,
  stateOf,
  velocityX,
  velocityY,
  WAITING,
  YIELDING,
} from "./scene";
import { bestMove, STAY } from "./sweep";
import { isWedgedHeadOn, shipAhead } from "./traffic";
import { buildWalls } from "./walls";

/** From this near, no whole thrust gets nearer. */
const ARRIVED = 0.5;

/** By slot in `ships`. */
const goalOf: StaticArray<i32> = reserve<i32>(MAX_SHIPS);
const isOnDetour: StaticArray<i32> = reserve<i32>(MAX_SHIPS);
/** Each of these ships is waiting for the next to get out of its way. */
const queue: StaticArray<i32> = reserve<i32>(MAX_SHIPS);

/** Puts in `results` a move for each goal: `goalShip` is to get to `targetX`, `targetY`. */
export function navigate(shipCount: i32, planetCount: i32, goalCount: i32, width: f64, height: f64): void {
  loadScene(shipCount, planetCount, width, height);
  fillBytes(goalOf, shipCount, 0xff);
  for (let goal = 0; goal < goalCount; goal++) {
    const ship = shipOf(goal);
    goalOf[ship] = goal;
    // A ship that has arrived is going to stay, so routes must treat it as they do any still ship.
    if (distanceToGoal(ship) > ARRIVED) stateOf[ship] = WAITING;
  }
  buildWalls();
  aimAll();
  for (let goal = 0; goal < goalCount; goal++) {
    if (stateOf[shipOf(goal)] === WAITING) settleFrontFirst(shipOf(goal));
  }
}

/** In the order of the map: neighbours have like routes, which suits the cache and the branch predictor. */
function aimAll(): void {
  resetRouteBudget();
  for (let ship = 0; ship < ships.count; ship++) {
    const goal = goalOf[ship];
    if (goal === NONE) continue;
    stateOf[ship] = WAITING;
    isOnDetour[ship] = i32(aimAlongRoute(ship, targetX[goal], targetY[goal]));
  }
}

function shipOf(goal: i32): i32 {
  return ships.slotOf[goalShip[goal]];
}

function distanceToGoal(ship: i32): f64 {
  const goal = goalOf[ship];
  return lengthOf(targetX[goal] - ships.x[ship], targetY[goal] - ships.y[ship]);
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
  if (move === STAY && wouldStick(ship, follower)) move = bestMove(ship, aimX[ship], aimY[ship], true);
  const thrust = move / DEGREES;
  const moveX = thrust * cosines[move % DEGREES];
  const moveY = thrust * sines[move % DEGREES];
  if (follower !== NONE && isWedgedHeadOn(ship, follower, moveX, moveY) && isFarFromGoal(ship)) {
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
  if (isOnDetour[ship] === 1) return true;
  return isFarFromGoal(ship) && (follower !== NONE || shipAhead(ship, NAVIGATED) !== NONE);
}

function isFarFromGoal(ship: i32): bool {
  return distanceToGoal(ship) > MAX_THRUST;
}
