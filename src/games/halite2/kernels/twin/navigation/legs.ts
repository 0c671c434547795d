import { isRisingKey, nodeKey, nodeParent, nodeTravelled, nodeX, nodeY, openNode } from "./nodes.js";
import { NONE } from "./obstacles.js";
import { lengthOf } from "./scene.js";
import { firstWall } from "./walls.js";

class Search {
  goalX: number = 0;
  goalY: number = 0;
  /** Work is counted in legs tested, so that a goal which cannot be reached costs a bounded time. */
  legsLeft: number = 0;
}

/** The route search under way. */
export const search: Search = new Search();

export function testLeg(from: number, x: number, y: number, purpose: number): number {
  search.legsLeft--;
  return firstWall(nodeX[from], nodeY[from], x, y, purpose);
}

export function travelledVia(node: number, x: number, y: number): number {
  return nodeTravelled[node] + lengthOf(x - nodeX[node], y - nodeY[node]);
}

/** Returns the new node, or `NONE` if there is no room for it. */
export function addLeg(from: number, key: number, x: number, y: number): number {
  const node = openNode(key, x, y, lengthOf(search.goalX - x, search.goalY - y));
  if (node !== NONE) link(node, from);
  return node;
}

export function link(node: number, parent: number): void {
  nodeParent[node] = parent;
  nodeTravelled[node] = parent === NONE ? 0 : travelledVia(parent, nodeX[node], nodeY[node]);
}

/** Goes back past the corners that a leg to `x`, `y` does not bend round, as a string pulled tight would. */
export function straightened(from: number, x: number, y: number): number {
  let node = from;
  for (let parent = nodeParent[node]; parent !== NONE; parent = nodeParent[node]) {
    if (bendsRoundWall(node, x, y) || testLeg(parent, x, y, NONE) !== NONE) break;
    node = parent;
  }
  return node;
}

/** Whether going on from a corner to `x`, `y` is a gentle turn towards that corner's wall. */
function bendsRoundWall(node: number, x: number, y: number): boolean {
  if (nodeKey[node] === NONE) return false;
  const inX = nodeX[node] - nodeX[nodeParent[node]];
  const inY = nodeY[node] - nodeY[nodeParent[node]];
  const outX = x - nodeX[node];
  const outY = y - nodeY[node];
  const isTurnRising = inX * outY > inY * outX;
  return isTurnRising === isRisingKey(nodeKey[node]) && inX * outX + inY * outY > 0;
}
