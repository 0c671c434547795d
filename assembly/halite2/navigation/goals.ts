import { fillBytes, reserve } from "../../shared/memory";
import { goalShip, targetKey, targetX, targetY } from "../buffers";
import { MAX_SHIPS } from "../limits";
import { NONE } from "./obstacles";
import { GOAL_X, GOAL_Y, openRecord, recall } from "./records";
import { lengthOf, ships } from "./scene";

/** From this near, a whole thrust gains little or nothing. */
const ARRIVED = 0.75;

/** By slot in `ships`. The others hold only where `goalOf` is not `NONE`, but the distance is 0 elsewhere. */
export const goalOf: StaticArray<i32> = reserve<i32>(MAX_SHIPS);
export const goalX: StaticArray<f64> = reserve<f64>(MAX_SHIPS);
export const goalY: StaticArray<f64> = reserve<f64>(MAX_SHIPS);
export const distanceToGoal: StaticArray<f64> = reserve<f64>(MAX_SHIPS);

/** The ships with goals, in the order of the map. */
export const fleet: StaticArray<i32> = reserve<i32>(MAX_SHIPS);
export let fleetSize: i32 = 0;

export function loadGoals(goalCount: i32): void {
  fillBytes(goalOf, ships.count, 0xff);
  fillBytes(distanceToGoal, ships.count, 0);
  for (let goal = 0; goal < goalCount; goal++) {
    const ship = shipOf(goal);
    goalOf[ship] = goal;
    goalX[ship] = targetX[goal];
    goalY[ship] = targetY[goal];
    distanceToGoal[ship] = lengthOf(targetX[goal] - ships.x[ship], targetY[goal] - ships.y[ship]);
    openRecord(ship, targetKey[goal]);
  }
  let count = 0;
  for (let ship = 0; ship < ships.count; ship++) {
    fleet[count] = ship;
    count += i32(goalOf[ship] !== NONE);
  }
  fleetSize = count;
}

export function shipOf(goal: i32): i32 {
  return ships.slotOf[goalShip[goal]];
}

export function isParked(ship: i32): bool {
  return goalOf[ship] !== NONE && distanceToGoal[ship] <= ARRIVED;
}

export function isUnderWay(ship: i32): bool {
  return distanceToGoal[ship] > ARRIVED;
}

/** How far the goal is from that in the ship's record. */
export function goalShift(ship: i32): f64 {
  return lengthOf(goalX[ship] - recall(ship, GOAL_X), goalY[ship] - recall(ship, GOAL_Y));
}
