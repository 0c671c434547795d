import type { Point } from "../../../core/annotations.js";
import type { Buffers, Core } from "./core.js";
import type { Circle, Course, Goal, Space } from "./types.js";

export function navigateFleet(
  { buffers, routines }: Core,
  { ships, planets, width, height }: Space,
  courses: readonly Course[],
  goals: readonly Goal[],
): Int32Array {
  writeShips(buffers, ships, courses);
  writePlanets(buffers, planets);
  writeGoals(buffers, goals);
  routines.navigate(ships.length, planets.length, goals.length, width, height);
  return buffers.results.slice(0, goals.length);
}

function writeShips(buffers: Buffers, ships: readonly Point[], courses: readonly Course[]): void {
  const { bodyX, bodyY, bodyVelocityX, bodyVelocityY } = buffers;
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

export function writePlanets({ planetX, planetY, planetRadius }: Buffers, planets: readonly Circle[]): void {
  for (let index = 0; index < planets.length; index++) {
    planetX[index] = planets[index].x;
    planetY[index] = planets[index].y;
    planetRadius[index] = planets[index].radius;
  }
}

function writeGoals({ goalShip, targetX, targetY }: Buffers, goals: readonly Goal[]): void {
  for (let index = 0; index < goals.length; index++) {
    goalShip[index] = goals[index].shipIndex;
    targetX[index] = goals[index].x;
    targetY[index] = goals[index].y;
  }
}
