import { DEGREES, type Exports, RECORD_SIZE } from "#wasm/halite2";
import type { Point } from "../../../core/annotations.js";
import { COSINES, SINES } from "./directions.js";
import type { Circle, Course, Goal, Navigation, Recollection, Space } from "./types.js";

export function navigateFleet(
  core: Exports,
  { ships, planets, width, height }: Space,
  courses: readonly Course[],
  goals: readonly Goal[],
  recalled: Recollection,
): Navigation {
  writeShips(core, ships, courses);
  writePlanets(core, planets);
  writeGoals(core, ships, goals);
  core.oldRecords.set(recalled.records, RECORD_SIZE);
  core.favour.set(recalled.favour);
  const recalledCount = recalled.records.length / RECORD_SIZE;
  const recordCount = core.navigate(ships.length, planets.length, goals.length, recalledCount, width, height);
  return {
    moves: core.results.slice(0, goals.length),
    shipIds: core.targetKey.slice(0, goals.length),
    records: core.newRecords.slice(RECORD_SIZE, (recordCount + 1) * RECORD_SIZE),
    favour: core.favour.slice(),
  };
}

function writeShips(core: Exports, ships: readonly Point[], courses: readonly Course[]): void {
  const { bodyX, bodyY, bodyVelocityX, bodyVelocityY } = core;
  for (let index = 0; index < ships.length; index++) {
    bodyX[index] = ships[index].x;
    bodyY[index] = ships[index].y;
  }
  bodyVelocityX.fill(0, 0, ships.length);
  bodyVelocityY.fill(0, 0, ships.length);
  for (let index = 0; index < courses.length; index++) {
    const { shipIndex, packed } = courses[index];
    const thrust = (packed / DEGREES) | 0;
    bodyVelocityX[shipIndex] = thrust * COSINES[packed - thrust * DEGREES];
    bodyVelocityY[shipIndex] = thrust * SINES[packed - thrust * DEGREES];
  }
}

export function writePlanets({ planetX, planetY, planetRadius }: Exports, planets: readonly Circle[]): void {
  for (let index = 0; index < planets.length; index++) {
    planetX[index] = planets[index].x;
    planetY[index] = planets[index].y;
    planetRadius[index] = planets[index].radius;
  }
}

function writeGoals(
  { goalShip, targetKey, targetX, targetY }: Exports,
  ships: Space["ships"],
  goals: readonly Goal[],
): void {
  for (let index = 0; index < goals.length; index++) {
    goalShip[index] = goals[index].shipIndex;
    targetKey[index] = ships[goals[index].shipIndex].id;
    targetX[index] = goals[index].goal.x;
    targetY[index] = goals[index].goal.y;
  }
}
