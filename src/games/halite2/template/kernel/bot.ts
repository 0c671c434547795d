// A Halite II bot with a kernel of its own, in assembly/crowding.ts. It settles planets that are near and quiet.
// docs/own-kernel.md, in the halyard package, explains the kernel.
import { type Point, selectBackend } from "halyard";
import {
  approachPoint,
  canDock,
  defineBot,
  distance,
  type Planet,
  type Ship,
  type Turn,
} from "halyard/halite2";
import { kernels } from "./assembly/crowding.ts?wasm";

const flat = (points: readonly Point[]): number[] => points.flatMap(({ x, y }: Point): number[] => [x, y]);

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

  play(turn: Turn): void {
    const planets = turn.planets.filter((planet: Planet): boolean => hasRoom(turn, planet));
    if (planets.length === 0) return;
    const { crowding } = selectBackend(kernels, turn);
    const crowds = crowding(flat(planets), flat(turn.enemyShips), Infinity, Infinity);
    for (const ship of turn.myShips) if (ship.canMove) settle(turn, ship, planets, crowds);
  },
});
