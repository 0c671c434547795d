import { MAX_SHIPS, MAX_THRUST } from "../../limits.js";
import { MAX_NODES, nodeParent, nodeX, nodeY } from "./nodes.js";
import { NONE } from "./obstacles.js";
import { findRoute } from "./route.js";
import { isOnMap, lengthOf, SAFETY_MARGIN, ships } from "./scene.js";
import { firstWall, TO_GOAL } from "./walls.js";

/** The least thrust. A ship cannot fly to a corner that is nearer. */
const SHORTEST_LEG = 1.0;

/** By slot in `ships`: the point that this turn's move should end nearest, relative to the ship. */
export const aimX: Float64Array = new Float64Array(MAX_SHIPS);
export const aimY: Float64Array = new Float64Array(MAX_SHIPS);

/** A route's nodes, last first. */
const waypoints: Int32Array = new Int32Array(MAX_NODES);

/** Aims at the goal or, if a wall is in the way, along the route there. True for a detour. */
export function aimAlongRoute(ship: number, goalX: number, goalY: number): boolean {
  const x = ships.x[ship];
  const y = ships.y[ship];
  aimX[ship] = goalX - x;
  aimY[ship] = goalY - y;
  const blocker = firstWall(x, y, goalX, goalY, TO_GOAL);
  if (blocker === NONE) return false;
  let next = listWaypoints(findRoute(x, y, goalX, goalY, blocker)) - 1;
  while (next >= 0 && lengthOf(nodeX[waypoints[next]] - x, nodeY[waypoints[next]] - y) < SHORTEST_LEG) next--;
  if (next < 0) return false;
  aimX[ship] = nodeX[waypoints[next]] - x;
  aimY[ship] = nodeY[waypoints[next]] - y;
  overshoot(ship, next);
  return true;
}

function listWaypoints(last: number): number {
  let count = 0;
  for (let node = last; node !== NONE; node = nodeParent[node]) waypoints[count++] = node;
  return count;
}

/** A move is straight, so rather than stop at a near corner, fly on while that draws level with later ones. */
function overshoot(ship: number, corner: number): void {
  const x = ships.x[ship];
  const y = ships.y[ship];
  let length = lengthOf(aimX[ship], aimY[ship]);
  const headingX = aimX[ship] / length;
  const headingY = aimY[ship] / length;
  for (let later = corner - 1; later >= 0 && length < MAX_THRUST; later--) {
    const laterX = nodeX[waypoints[later]];
    const laterY = nodeY[waypoints[later]];
    const level = (laterX - x) * headingX + (laterY - y) * headingY;
    if (level <= length) return;
    length = Math.min(level, MAX_THRUST);
    const endX = x + length * headingX;
    const endY = y + length * headingY;
    if (!isOnMap(endX, endY, SAFETY_MARGIN) || firstWall(x, y, endX, endY, NONE) !== NONE) return;
    if (firstWall(endX, endY, laterX, laterY, TO_GOAL) !== NONE) return;
    aimX[ship] = length * headingX;
    aimY[ship] = length * headingY;
  }
}
