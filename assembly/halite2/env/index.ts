import { reserve } from "../../shared/memory";
import { MAX_PLANETS, MAX_SHIPS } from "../limits";
import { PLANET_SIZE, PLANETS, SHIP_SIZE } from "../simulation/state";
import { steer } from "./helm";
import { findNeighbours } from "./neighbours";

export { GOAL_SIZE, goals, moves } from "./helm";
export { GROUPS, groupSizes, NEIGHBOURS_SIZE, neighbours } from "./neighbours";

export const state: StaticArray<f64> = reserve<f64>(
  PLANETS + MAX_PLANETS * PLANET_SIZE + MAX_SHIPS * SHIP_SIZE,
);

export function steerFleet(me: i32, goalCount: i32, isTight: bool): void {
  steer(state, me, goalCount, isTight);
}

export function surveyFleet(me: i32, mostShips: i32, range: f32): i32 {
  return findNeighbours(state, me, mostShips, range);
}
