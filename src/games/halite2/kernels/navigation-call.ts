import type { Exports } from "#wasm/halite2";
import type { Point } from "../../../core/annotations.js";
import type { Circle, Course, Goal, Space } from "./types.js";

export function navigateFleet(
  core: Exports,
  { ships, planets, width, height }: Space,
  courses: readonly Course[],
  goals: readonly Goal[],
): Int32Array {
  writeShips(core, ships, courses);
  writePlanets(core, planets);
  writeGoals(core, goals);
  core.navigate(ships.length, planets.length, goals.length, width, height);
  return core.results.slice(0, goals.length);
}

function writeShips(core: Exports, ships: readonly Point[], courses: readonly Course[]): void {
  const { bodyX, bodyY, bodyVelocityX, bodyVelocityY } = core;
  for (let index = 0; index < ships.length; index++) {
    bodyX[index] = ships[index].x;
    bodyY[index] = ships[index].y;
  }
  bodyVelocityX.fill(0, 0, ships.length);
  bodyVelocityY.fill(0, 0, ships.length);
  for (const { shipIndex, velocityX, velocityY } of courses) {
    bodyVelocityX[shipIndex] = velocityX;
    bodyVelocityY[shipIndex] = velocityY;
  }
}

export function writePlanets({ planetX, planetY, planetRadius }: Exports, planets: readonly Circle[]): void {
  for (let index = 0; index < planets.length; index++) {
    planetX[index] = planets[index].x;
    planetY[index] = planets[index].y;
    planetRadius[index] = planets[index].radius;
  }
}

function writeGoals({ goalShip, targetX, targetY }: Exports, goals: readonly Goal[]): void {
  for (let index = 0; index < goals.length; index++) {
    goalShip[index] = goals[index].shipIndex;
    targetX[index] = goals[index].x;
    targetY[index] = goals[index].y;
  }
}
