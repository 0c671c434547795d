import { reserve } from "../../shared/memory";
import { cosines, goalShip, results, sines, targetX, targetY } from "../buffers";
import { DEGREES, MAX_SHIPS, MAX_THRUST } from "../limits";
import { aimAlongRoute, aimX, aimY } from "./aim";
import { firstHit, gatherObstacles, NONE, obstacleShip } from "./obstacles";
import { resetRouteBudget } from "./route";
import {
  lengthOf,
  loadScene,
  SETTLED,
  ships,
  stateOf,
  velocityX,
  velocityY,
  WAITING,
  YIELDING,
} from "./scene";
import { bestMove, STAY } from "./sweep";
import { buildWalls } from "./walls";

/** By slot in `ships`. */
const goalOf: StaticArray<i32> = reserve<i32>(MAX_SHIPS);
/** Each of these ships is waiting for the next to get out of its way. */
const queue: StaticArray<i32> = reserve<i32>(MAX_SHIPS);

/** Puts in `results` a move for each goal: `goalShip` is to get to `targetX`, `targetY`. */
export function navigate(shipCount: i32, planetCount: i32, goalCount: i32, width: f64, height: f64): void {
  loadScene(shipCount, planetCount, width, height);
  // A ship that has arrived is going to stay, so routes must treat it as they do any still ship.
  for (let goal = 0; goal < goalCount; goal++) {
    if (distanceToGoal(shipOf(goal), goal) > 0.5) stateOf[shipOf(goal)] = WAITING;
  }
  buildWalls();
  resetRouteBudget();
  for (let goal = 0; goal < goalCount; goal++) {
    const ship = shipOf(goal);
    goalOf[ship] = goal;
    stateOf[ship] = WAITING;
    aimAlongRoute(ship, targetX[goal], targetY[goal]);
  }
  for (let goal = 0; goal < goalCount; goal++) {
    if (stateOf[shipOf(goal)] === WAITING) settleFrontFirst(shipOf(goal));
  }
}

function shipOf(goal: i32): i32 {
  return ships.slotOf[goalShip[goal]];
}

function distanceToGoal(ship: i32, goal: i32): f64 {
  return lengthOf(targetX[goal] - ships.x[ship], targetY[goal] - ships.y[ship]);
}

/** Settles the ships in this one's way before it, so that a column advances as one, in whatever order. */
function settleFrontFirst(first: i32): void {
  queue[0] = first;
  let depth = 0;
  while (depth >= 0) {
    const ship = queue[depth];
    stateOf[ship] = YIELDING;
    gatherObstacles(ship);
    const ahead = waitingShipAhead(ship);
    if (ahead === NONE) settle(ship, depth-- > 0);
    else queue[++depth] = ahead;
  }
}

function waitingShipAhead(ship: i32): i32 {
  const distance = lengthOf(aimX[ship], aimY[ship]);
  const share = distance > MAX_THRUST ? MAX_THRUST / distance : 1.0;
  const moveX = aimX[ship] * share;
  const moveY = aimY[ship] * share;
  for (let hit = firstHit(0, moveX, moveY); hit !== NONE; hit = firstHit(hit + 1, moveX, moveY)) {
    if (obstacleShip[hit] !== NONE && stateOf[obstacleShip[hit]] === WAITING) return obstacleShip[hit];
  }
  return NONE;
}

function settle(ship: i32, isInTheWay: bool): void {
  // Ships that wedge each other in a gap would all do best to stay, for ever. So one must give way.
  const mustMove = isInTheWay && distanceToGoal(ship, goalOf[ship]) > MAX_THRUST;
  const move = bestMove(ship, aimX[ship], aimY[ship], mustMove);
  results[goalOf[ship]] = move;
  stateOf[ship] = SETTLED;
  if (move === STAY) return;
  const thrust = move / DEGREES;
  velocityX[ship] = thrust * cosines[move % DEGREES];
  velocityY[ship] = thrust * sines[move % DEGREES];
}
