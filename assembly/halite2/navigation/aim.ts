import { reserve } from "../../shared/memory";
import { MAX_SHIPS, MAX_THRUST } from "../limits";
import { goalX, goalY } from "./goals";
import { planRoute } from "./landmarks";
import { nodeX, nodeY } from "./nodes";
import { NONE } from "./obstacles";
import { findRoute, MAX_LEGS_PER_SEARCH, waypointCount, waypoints } from "./route";
import { isOnMap, lengthOf, SAFETY_MARGIN, ships } from "./scene";
import { firstWall, lookFrom, TO_GOAL } from "./walls";

/** The least thrust. A ship cannot fly to a corner that is nearer. */
const SHORTEST_LEG = 1.0;
const BEARING_DISTANCE = 25.0;

/** By slot in `ships`: the point that this turn's move should end nearest, relative to the ship. */
export const aimX: StaticArray<f64> = reserve<f64>(MAX_SHIPS);
export const aimY: StaticArray<f64> = reserve<f64>(MAX_SHIPS);
/** The way that the route starts, as a unit vector, and the speed wanted. Traffic changes the aim but not these. */
export const headingX: StaticArray<f64> = reserve<f64>(MAX_SHIPS);
export const headingY: StaticArray<f64> = reserve<f64>(MAX_SHIPS);
export const pace: StaticArray<f64> = reserve<f64>(MAX_SHIPS);
/** The way to a place further along the route. Ships that close on a gap from its two flanks agree in this. */
export const bearingX: StaticArray<f64> = reserve<f64>(MAX_SHIPS);
export const bearingY: StaticArray<f64> = reserve<f64>(MAX_SHIPS);
export const isOnDetour: StaticArray<bool> = reserve<bool>(MAX_SHIPS);

/** Aims at the goal or, if a wall is in the way, along the route there. */
export function aimAtGoal(ship: i32): void {
  aimX[ship] = goalX[ship] - ships.x[ship];
  aimY[ship] = goalY[ship] - ships.y[ship];
  const hasTurned = planRoute(ship) && aimAlongRoute(ship);
  const length = lengthOf(aimX[ship], aimY[ship]);
  const scale = length > 0 ? 1 / length : 0.0;
  isOnDetour[ship] = hasTurned;
  pace[ship] = min(length, MAX_THRUST);
  headingX[ship] = bearingX[ship] = aimX[ship] * scale;
  headingY[ship] = bearingY[ship] = aimY[ship] * scale;
  if (hasTurned) takeBearing(ship);
}

/** Aims a ship that must get out of another's way along the route to that one's goal. */
export function aimAheadOf(ship: i32, other: i32): void {
  const x = ships.x[ship];
  const y = ships.y[ship];
  aimX[ship] = goalX[other] - x;
  aimY[ship] = goalY[other] - y;
  lookFrom(x, y, false);
  const blocker = firstWall(x, y, goalX[other], goalY[other], TO_GOAL);
  if (blocker === NONE) return;
  findRoute(x, y, goalX[other], goalY[other], blocker, MAX_LEGS_PER_SEARCH);
  aimAlongRoute(ship);
}

/** False if the route just found leads nowhere. */
function aimAlongRoute(ship: i32): bool {
  const next = waypointBeyond(ship, SHORTEST_LEG);
  if (next < 0) return false;
  aimX[ship] = nodeX[waypoints[next]] - ships.x[ship];
  aimY[ship] = nodeY[waypoints[next]] - ships.y[ship];
  overshoot(ship, next);
  return true;
}

function waypointBeyond(ship: i32, distance: f64): i32 {
  let next = waypointCount - 1;
  while (
    next >= 0 &&
    lengthOf(nodeX[waypoints[next]] - ships.x[ship], nodeY[waypoints[next]] - ships.y[ship]) < distance
  )
    next--;
  return next;
}

function takeBearing(ship: i32): void {
  const far = max(waypointBeyond(ship, BEARING_DISTANCE), 0);
  const nearX = nodeX[waypoints[far + 1]] - ships.x[ship];
  const nearY = nodeY[waypoints[far + 1]] - ships.y[ship];
  const legX = nodeX[waypoints[far]] - nodeX[waypoints[far + 1]];
  const legY = nodeY[waypoints[far]] - nodeY[waypoints[far + 1]];
  const share = min((BEARING_DISTANCE - lengthOf(nearX, nearY)) / lengthOf(legX, legY), 1.0);
  const length = lengthOf(nearX + share * legX, nearY + share * legY);
  if (length === 0) return;
  bearingX[ship] = (nearX + share * legX) / length;
  bearingY[ship] = (nearY + share * legY) / length;
}

/** A move is straight, so rather than stop at a near corner, fly on while that draws level with later ones. */
function overshoot(ship: i32, corner: i32): void {
  const x = ships.x[ship];
  const y = ships.y[ship];
  let length = lengthOf(aimX[ship], aimY[ship]);
  const alongX = aimX[ship] / length;
  const alongY = aimY[ship] / length;
  for (let later = corner - 1; later >= 0 && length < MAX_THRUST; later--) {
    const laterX = nodeX[waypoints[later]];
    const laterY = nodeY[waypoints[later]];
    const level = (laterX - x) * alongX + (laterY - y) * alongY;
    if (level <= length) return;
    length = min(level, MAX_THRUST);
    const endX = x + length * alongX;
    const endY = y + length * alongY;
    if (!isOnMap(endX, endY, SAFETY_MARGIN) || firstWall(x, y, endX, endY, NONE) !== NONE) return;
    if (firstWall(endX, endY, laterX, laterY, TO_GOAL) !== NONE) return;
    aimX[ship] = length * alongX;
    aimY[ship] = length * alongY;
  }
}
