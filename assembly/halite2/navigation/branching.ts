import { reserve } from "../../shared/memory";
import { MAX_BODIES } from "../limits";
import { cornerX, cornerY, outermostCorner, sidesFacing } from "./corners";
import { addLeg, link, search, straightened, testLeg, travelledVia } from "./legs";
import { findNode, isRisingKey, keyOf, nodeKey, nodeTravelled, nodeX, nodeY, wallOfKey } from "./nodes";
import { NONE } from "./obstacles";
import { isOnMap, lengthOf, SAFETY_MARGIN } from "./scene";
import { wallRadius, walls } from "./walls";

/** A route must be shorter by more than rounding to replace another, or parents could form a loop. */
const LEAST_GAIN = 1e-9;
/** Past this many walls, a node looks only at ones new to the search. Else a long wall costs its square. */
const WALLS_SEEN_AGAIN = 8;
const STEP_OUT = 1.25;

/** The walls to be passed from one node. */
const wallsInWay: StaticArray<i32> = reserve<i32>(MAX_BODIES);
/** When each wall was last among them, by a clock that ticks at every node and is never reset. */
const notedAt: StaticArray<f64> = reserve<f64>(MAX_BODIES);

class Clock {
  now: f64 = 0;
  searchStart: f64 = 0;
}

const clock: Clock = new Clock();

/** Like `branch`, for the ship's own place, which unlike a corner may lie within a wall's clearance. */
export function branchFromStart(start: i32, blocker: i32): void {
  clock.searchStart = clock.now + 1;
  branch(start, blocker);
  const awayX = nodeX[start] - walls.x[blocker];
  const awayY = nodeY[start] - walls.y[blocker];
  const distance = lengthOf(awayX, awayY);
  if (distance >= wallRadius[blocker] + STEP_OUT || distance === 0) return;
  // In a notch or a tight gap the corners may be out of sight, until the ship has stepped back or aside.
  const stepX = (STEP_OUT * awayX) / distance;
  const stepY = (STEP_OUT * awayY) / distance;
  tryStep(start, blocker, stepX, stepY);
  tryStep(start, blocker, -stepY, stepX);
  tryStep(start, blocker, stepY, -stepX);
}

function tryStep(start: i32, wall: i32, stepX: f64, stepY: f64): void {
  const x = nodeX[start] + stepX;
  const y = nodeY[start] + stepY;
  if (isOnMap(x, y, SAFETY_MARGIN) && testLeg(start, x, y, wall) === NONE) addLeg(start, NONE, x, y);
}

/** Tries both ways round the blocker, and round every wall that is in the way of those in turn. */
export function branch(node: i32, blocker: i32): void {
  clock.now += 1;
  const key = nodeKey[node];
  const ownWall = key === NONE ? NONE : wallOfKey(key);
  // Following the node's own wall further is what leads out of a pocket that opens away from the goal.
  let count = noteWall(ownWall, noteWall(blocker, 0));
  for (let place = 0; place < count && search.legsLeft > 0; place++) {
    const wall = wallsInWay[place];
    const sides = sidesFacing(wall, nodeX[node], nodeY[node]);
    if (sides === 0) continue;
    // A shortest route never turns back along the wall that it is following.
    if (wall !== ownWall || isRisingKey(key)) count = noteWall(tryCorner(node, wall, sides, true), count);
    if (wall !== ownWall || !isRisingKey(key)) count = noteWall(tryCorner(node, wall, sides, false), count);
  }
}

function noteWall(wall: i32, count: i32): i32 {
  if (wall === NONE || notedAt[wall] >= (count < WALLS_SEEN_AGAIN ? clock.now : clock.searchStart))
    return count;
  notedAt[wall] = clock.now;
  wallsInWay[count] = wall;
  return count + 1;
}

/** Extends the route to a wall's outermost corner, or returns the wall that prevents it. */
function tryCorner(from: i32, wall: i32, sides: i32, isRising: bool): i32 {
  const corner = outermostCorner(sides, isRising);
  const x = cornerX(wall, corner);
  const y = cornerY(wall, corner);
  const key = keyOf(wall, corner, isRising);
  const known = findNode(key);
  if (known !== NONE && nodeTravelled[known] <= travelledVia(from, x, y) + LEAST_GAIN) return NONE;
  const blocker = testLeg(from, x, y, wall);
  if (blocker !== NONE || !isOnMap(x, y, SAFETY_MARGIN)) return blocker;
  if (known === NONE) addLeg(straightened(from, x, y), key, x, y);
  else link(known, straightened(from, x, y));
  return NONE;
}
