import { branch, branchFromStart } from "./branching";
import { addLeg, search, testLeg } from "./legs";
import { clearNodes, closeBestNode, nodeRemaining } from "./nodes";
import { NONE } from "./obstacles";
import { TO_GOAL } from "./walls";

const LEGS_PER_BATCH = 300_000;
/** Added to the batch's budget for each search, so that one which follows costly ones still gets some. */
const LEGS_PER_SEARCH = 64;
const MAX_LEGS_PER_SEARCH = 30_000;

let batchLegsLeft = 0;

export function resetRouteBudget(): void {
  batchLegsLeft = LEGS_PER_BATCH;
}

/**
 * A* over a visibility graph that is built only where a wall is in the way; `blocker` is the first of those.
 * Returns the route's last node: the goal or, if no way there was found, the place that came nearest.
 */
export function findRoute(x: f64, y: f64, goalX: f64, goalY: f64, blocker: i32): i32 {
  const allowance = min(batchLegsLeft + LEGS_PER_SEARCH, MAX_LEGS_PER_SEARCH);
  search.goalX = goalX;
  search.goalY = goalY;
  search.legsLeft = allowance;
  clearNodes();
  addLeg(NONE, NONE, x, y);
  const last = explore(closeBestNode(), blocker);
  batchLegsLeft += LEGS_PER_SEARCH - (allowance - search.legsLeft);
  return last;
}

function explore(start: i32, blocker: i32): i32 {
  let nearest = start;
  branchFromStart(start, blocker);
  for (let node = closeBestNode(); node !== NONE && search.legsLeft > 0; node = closeBestNode()) {
    const wall = testLeg(node, search.goalX, search.goalY, TO_GOAL);
    if (wall === NONE) {
      const goal = addLeg(node, NONE, search.goalX, search.goalY);
      return goal === NONE ? node : goal;
    }
    if (nodeRemaining[node] < nodeRemaining[nearest]) nearest = node;
    branch(node, wall);
  }
  return nearest;
}
