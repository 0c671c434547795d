import { isRisingKey, nodeKey, nodeParent, nodeTravelled, nodeX, nodeY, openNode } from "./nodes";
import { NONE } from "./obstacles";
import { lengthOf } from "./scene";
import { firstWall } from "./walls";

class Search {
  goalX: f64 = 0;
  goalY: f64 = 0;
  /** Work is counted in legs tested, so that a goal which cannot be reached costs a bounded time. */
  legsLeft: i32 = 0;
}

/** The route search under way. */
export const search: Search = new Search();

export function testLeg(from: i32, x: f64, y: f64, purpose: i32): i32 {
  search.legsLeft--;
  return firstWall(nodeX[from], nodeY[from], x, y, purpose);
}

export function travelledVia(node: i32, x: f64, y: f64): f64 {
  return nodeTravelled[node] + lengthOf(x - nodeX[node], y - nodeY[node]);
}

/** Returns the new node, or `NONE` if there is no room for it. */
export function addLeg(from: i32, key: i32, x: f64, y: f64): i32 {
  const node = openNode(key, x, y, lengthOf(search.goalX - x, search.goalY - y));
  if (node !== NONE) link(node, from);
  return node;
}

export function link(node: i32, parent: i32): void {
  nodeParent[node] = parent;
  nodeTravelled[node] = parent === NONE ? 0 : travelledVia(parent, nodeX[node], nodeY[node]);
}

/** Goes back past the corners that a leg to `x`, `y` does not bend round, as a string pulled tight would. */
export function straightened(from: i32, x: f64, y: f64): i32 {
  let node = from;
  for (let parent = nodeParent[node]; parent !== NONE; parent = nodeParent[node]) {
    if (bendsRoundWall(node, x, y) || testLeg(parent, x, y, NONE) !== NONE) break;
    node = parent;
  }
  return node;
}

/** Whether going on from a corner to `x`, `y` is a gentle turn towards that corner's wall. */
function bendsRoundWall(node: i32, x: f64, y: f64): bool {
  if (nodeKey[node] === NONE) return false;
  const inX = nodeX[node] - nodeX[nodeParent[node]];
  const inY = nodeY[node] - nodeY[nodeParent[node]];
  const outX = x - nodeX[node];
  const outY = y - nodeY[node];
  const isTurnRising = inX * outY > inY * outX;
  return isTurnRising === isRisingKey(nodeKey[node]) && inX * outX + inY * outY > 0;
}
