// A Halite II bot with a kernel of its own, in crowding.ts. It settles planets that are near and quiet.
// docs/own-kernel.md, in the halyard package, explains the kernel.
import {
  approachPoint,
  canDock,
  defineBot,
  distance,
  type Planet,
  type Ship,
  type Turn,
} from "halyard/halite2";
import { createKernels, type Kernels } from "./crowding.js";

/** How much further a ship will fly to avoid a crowd of 1. */
const DETOUR = 200;

function hasRoom(turn: Turn, planet: Planet): boolean {
  return planet.freeSpots > 0 && (planet.owner === null || planet.owner === turn.me);
}

function settle(turn: Turn, ship: Ship, planets: readonly Planet[], crowds: Float64Array): void {
  const costs = planets.map(
    (planet: Planet, index: number): number => distance(ship, planet) + DETOUR * crowds[index],
  );
  const planet = planets[costs.indexOf(Math.min(...costs))];
  if (canDock(ship, planet)) turn.dock(ship, planet);
  else turn.moveTo(ship, approachPoint(ship, planet));
  turn.draw.line(ship, planet, { layer: "targets" });
}

export default defineBot({
  name: "MyBot",

  // Runs once. What it returns is passed to every `play`.
  setup: (turn: Turn): Kernels => createKernels(turn),

  play(turn: Turn, kernels: Kernels): void {
    const planets = turn.planets.filter((planet: Planet): boolean => hasRoom(turn, planet));
    if (planets.length === 0) return;
    const crowds = kernels.crowding(planets, turn.enemyShips);
    for (const ship of turn.myShips) if (ship.canMove) settle(turn, ship, planets, crowds);
  },
});
