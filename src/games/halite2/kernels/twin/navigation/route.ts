import { MAX_BODIES } from "../../limits.js";
import { cornerX, cornerY, outermostCorner, sidesFacing } from "./corners.js";
import {
  clearNodes,
  closeBestNode,
  findNode,
  isRisingKey,
  keyOf,
  nodeKey,
  nodeParent,
  nodeRemaining,
  nodeTravelled,
  nodeX,
  nodeY,
  openNode,
  wallOfKey,
} from "./nodes.js";
import { NONE } from "./obstacles.js";
import { isOnMap, lengthOf, SAFETY_MARGIN } from "./scene.js";
import { firstWall, TO_GOAL } from "./walls.js";

// Work is counted in legs tested, so that goals which cannot be reached cost a bounded time.
const LEGS_PER_BATCH = 200_000;
const LEGS_PER_GOAL = 64;
const MAX_LEGS_PER_SEARCH = 8000;

class Search {
  goalX: number = 0;
  goalY: number = 0;
  legsLeft: number = 0;
  batchLegsLeft: number = 0;
}

const search: Search = new Search();

/** The walls to be passed from one node. `placeOfWall` is never cleared, like `nodeWithKey`. */
const wallsInWay: Int32Array = new Int32Array(MAX_BODIES);
const placeOfWall: Int32Array = new Int32Array(MAX_BODIES);

export function resetRouteBudget(): void {
  search.batchLegsLeft = LEGS_PER_BATCH;
}

/**
 * A* over a visibility graph that is built only where a wall is in the way; `blocker` is the first of those.
 * Returns the route's last node: the goal or, if no way there was found, the place that came nearest.
 */
export function findRoute(x: number, y: number, goalX: number, goalY: number, blocker: number): number {
  const allowance = Math.min(search.batchLegsLeft + LEGS_PER_GOAL, MAX_LEGS_PER_SEARCH);
  search.goalX = goalX;
  search.goalY = goalY;
  search.legsLeft = allowance;
  clearNodes();
  link(openNode(NONE, x, y, lengthOf(goalX - x, goalY - y)), NONE, 0);
  const last = explore(closeBestNode(), blocker);
  search.batchLegsLeft += LEGS_PER_GOAL - (allowance - search.legsLeft);
  return last;
}

function explore(start: number, blocker: number): number {
  let nearest = start;
  branch(start, blocker);
  for (let node = closeBestNode(); node !== NONE && search.legsLeft > 0; node = closeBestNode()) {
    search.legsLeft--;
    const wall = firstWall(nodeX[node], nodeY[node], search.goalX, search.goalY, TO_GOAL);
    if (wall === NONE) return finish(node);
    if (nodeRemaining[node] < nodeRemaining[nearest]) nearest = node;
    branch(node, wall);
  }
  return nearest;
}

function finish(node: number): number {
  const goal = openNode(NONE, search.goalX, search.goalY, 0);
  if (goal === NONE) return node;
  link(goal, node, nodeTravelled[node] + nodeRemaining[node]);
  return goal;
}

/** Tries both ways round the blocker, and round every wall that is in the way of those in turn. */
function branch(node: number, blocker: number): void {
  const key = nodeKey[node];
  const ownWall = key === NONE ? NONE : wallOfKey(key);
  let count = noteWall(blocker, 0);
  for (let place = 0; place < count && search.legsLeft > 0; place++) {
    const wall = wallsInWay[place];
    const sides = sidesFacing(wall, nodeX[node], nodeY[node]);
    if (sides === 0) continue;
    // A shortest route never turns back along the wall that it is following.
    if (wall !== ownWall || isRisingKey(key)) count = noteWall(tryCorner(node, wall, sides, true), count);
    if (wall !== ownWall || !isRisingKey(key)) count = noteWall(tryCorner(node, wall, sides, false), count);
  }
}

function noteWall(wall: number, count: number): number {
  if (wall === NONE || (placeOfWall[wall] < count && wallsInWay[placeOfWall[wall]] === wall)) return count;
  placeOfWall[wall] = count;
  wallsInWay[count] = wall;
  return count + 1;
}

/** Extends the route to a wall's outermost corner, or returns the wall that prevents it. */
function tryCorner(from: number, wall: number, sides: number, isRising: boolean): number {
  const corner = outermostCorner(sides, isRising);
  const x = cornerX(wall, corner);
  const y = cornerY(wall, corner);
  const key = keyOf(wall, corner, isRising);
  const known = findNode(key);
  const travelled = nodeTravelled[from] + lengthOf(x - nodeX[from], y - nodeY[from]);
  if (known !== NONE && nodeTravelled[known] <= travelled) return NONE;
  search.legsLeft--;
  const blocker = firstWall(nodeX[from], nodeY[from], x, y, wall);
  if (blocker !== NONE || !isOnMap(x, y, SAFETY_MARGIN)) return blocker;
  const node = known !== NONE ? known : openNode(key, x, y, lengthOf(search.goalX - x, search.goalY - y));
  if (node !== NONE) link(node, from, travelled);
  return NONE;
}

function link(node: number, parent: number, travelled: number): void {
  nodeParent[node] = parent;
  nodeTravelled[node] = travelled;
}
