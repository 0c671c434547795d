import { reserve } from "../../shared/memory";
import { branch, branchFromStart } from "./branching";
import { CORNERS } from "./corners";
import { addLeg, search, testLeg } from "./legs";
import { clearNodes, closeBestNode, MAX_NODES, nodeParent, nodeRemaining } from "./nodes";
import { NONE } from "./obstacles";
import { traceTrail, trail, trailX, trailY } from "./outline";
import { lengthOf } from "./scene";
import { TO_GOAL } from "./walls";

const LEGS_PER_BATCH = 300_000;
/** Added to the batch's budget for each search, so that one which follows costly ones still gets some. */
const LEGS_PER_SEARCH = 64;
export const MAX_LEGS_PER_SEARCH = 3000;
/** How many far points of a trail are tried for a short cut from each corner. */
const SHORT_CUTS = 48;

/** The last route's nodes, from its end back to its start. */
export const waypoints: StaticArray<i32> = reserve<i32>(MAX_NODES);
export let waypointCount: i32 = 0;

class Outcome {
  hasArrived: bool = false;
  /** The search had all that it asked for, and found no way. */
  isDeadEnd: bool = false;
  legsTested: i32 = 0;
}

export const outcome: Outcome = new Outcome();

let batchLegsLeft = 0;

export function resetRouteBudget(): void {
  batchLegsLeft = LEGS_PER_BATCH;
}

/**
 * A* over a visibility graph that is built only where a wall is in the way; `blocker` is the first of those.
 * The route ends at the goal or, if no way there was found, at the place that came nearest.
 */
export function findRoute(x: f64, y: f64, goalX: f64, goalY: f64, blocker: i32, maxLegs: i32): void {
  const allowance = min(batchLegsLeft + LEGS_PER_SEARCH, maxLegs);
  begin(x, y, goalX, goalY);
  search.legsLeft = allowance;
  listWaypoints(explore(closeBestNode(), blocker));
  outcome.isDeadEnd = !outcome.hasArrived && allowance === maxLegs;
  // The graph leaves out ways that start with one's back to the goal, and a maze takes it too long.
  if (outcome.isDeadEnd && maxLegs === MAX_LEGS_PER_SEARCH) takeTrail(x, y, goalX, goalY);
  outcome.legsTested = allowance - search.legsLeft;
  batchLegsLeft = max(batchLegsLeft + LEGS_PER_SEARCH - outcome.legsTested, 0);
}

/** Puts the way along the outlines, pulled tight, in place of the route, if it ends nearer the goal. */
function takeTrail(x: f64, y: f64, goalX: f64, goalY: f64): void {
  const hasArrived = traceTrail(x, y, goalX, goalY);
  const last = trail.count - 1;
  search.legsLeft -= trail.work;
  if (last < 0) return;
  if (!hasArrived && lengthOf(goalX - trailX[last], goalY - trailY[last]) > nodeRemaining[waypoints[0]] - 1)
    return;
  let node = begin(x, y, goalX, goalY);
  for (let point = -1; point < last && node < MAX_NODES - 1; ) {
    point = furthestInSight(node, point + 1, last);
    node = addLeg(node, NONE, trailX[point], trailY[point]);
  }
  listWaypoints(node);
  outcome.hasArrived = hasArrived;
  outcome.isDeadEnd = !hasArrived;
}

function furthestInSight(node: i32, next: i32, last: i32): i32 {
  const stride = (last - next) / SHORT_CUTS + 1;
  let point = last;
  while (point > next && testLeg(node, trailX[point], trailY[point], NONE) !== NONE) point -= stride;
  point = max(point, next);
  // The points in the notches of a wall are hidden, though those beyond are not.
  for (let further = point + 1; further <= min(point + CORNERS, last); further++) {
    if (testLeg(node, trailX[further], trailY[further], NONE) === NONE) point = further;
  }
  return point;
}

export function straightRoute(x: f64, y: f64, goalX: f64, goalY: f64): void {
  listWaypoints(addLeg(begin(x, y, goalX, goalY), NONE, goalX, goalY));
  outcome.hasArrived = true;
}

function begin(x: f64, y: f64, goalX: f64, goalY: f64): i32 {
  search.goalX = goalX;
  search.goalY = goalY;
  outcome.hasArrived = false;
  outcome.isDeadEnd = false;
  outcome.legsTested = 0;
  clearNodes();
  return addLeg(NONE, NONE, x, y);
}

function listWaypoints(last: i32): void {
  waypointCount = 0;
  for (let node = last; node !== NONE; node = nodeParent[node]) waypoints[waypointCount++] = node;
}

function explore(start: i32, blocker: i32): i32 {
  let nearest = start;
  branchFromStart(start, blocker);
  for (let node = closeBestNode(); node !== NONE && search.legsLeft > 0; node = closeBestNode()) {
    const wall = testLeg(node, search.goalX, search.goalY, TO_GOAL);
    if (wall === NONE) {
      const goal = addLeg(node, NONE, search.goalX, search.goalY);
      outcome.hasArrived = true;
      return goal === NONE ? node : goal;
    }
    if (nodeRemaining[node] < nodeRemaining[nearest]) nearest = node;
    branch(node, wall);
  }
  return nearest;
}
