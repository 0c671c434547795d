import type { Point } from "../../../core/annotations.js";
import { type SceneSettings, sceneTools } from "../../../runtime/scene-tools.js";
import { checkedCoordinate, checkNotNegative } from "../kernels/checks.js";
import type { Halite2Message } from "../protocol/message.js";
import { BodiesBuilder, SHIP_STATUSES, type ShipStatus } from "./bodies.js";
import { DOCK_TURNS, MAX_HEALTH, TIME_LIMITS } from "./constants.js";
import { Turn } from "./turn.js";

export interface SceneShip extends Point {
  /** Its place in the list by default. */
  readonly id?: number;
  /** Player 0 by default. */
  readonly owner?: number;
  readonly health?: number;
  /** The planet at which it holds a spot, and which its owner therefore owns. */
  readonly planetId?: number;
  /** `docked` by default with a `planetId`, and otherwise `undocked`. */
  readonly status?: ShipStatus;
  readonly progress?: number;
}

export interface ScenePlanet extends Point {
  readonly radius: number;
  /** Its place in the list by default. */
  readonly id?: number;
  /** By default the owner of its ships, if it has any. */
  readonly owner?: number | null;
  readonly health?: number;
  readonly spots?: number;
  readonly storedProduction?: number;
}

/** A position set up by hand. By default it is turn 1 of player 0, in a duel on 240 by 160. */
export interface Scene<Parameter extends string = never> extends SceneSettings<Parameter> {
  readonly ships?: readonly SceneShip[];
  readonly planets?: readonly ScenePlanet[];
  readonly width?: number;
  readonly height?: number;
  readonly me?: number;
  readonly playerCount?: number;
  readonly number?: number;
}

type FullShip = Required<SceneShip>;
type FullPlanet = Required<ScenePlanet> & { readonly takenSpots: number };

/** A turn without a game: for testing a strategy on a scene, or for calling the kernels from any code. */
export function createTurn<Parameter extends string = never>(scene: Scene<Parameter>): Turn<Parameter> {
  return new Turn(sceneTools(scene, TIME_LIMITS), messageOf(scene), scene.number ?? 1);
}

function messageOf<Parameter extends string>(scene: Scene<Parameter>): Halite2Message {
  const { me = 0, width = 240, height = 160 } = scene;
  checkNotNegative(width, "width");
  checkNotNegative(height, "height");
  const ships = (scene.ships ?? []).map(completeShip);
  const attached = ships.filter((ship: FullShip): boolean => ship.status !== "undocked");
  const planets = (scene.planets ?? []).map(
    (planet: ScenePlanet, index: number): FullPlanet => completePlanet(planet, index, attached),
  );
  checkIds(ships, "ship");
  checkIds(planets, "planet");
  for (const { id, planetId } of attached) {
    if (planets.some((planet: FullPlanet): boolean => planet.id === planetId)) continue;
    throw new RangeError(
      `ship ${id} holds a docking spot, so it needs the planetId of a planet in the scene`,
    );
  }
  const bodies = new BodiesBuilder();
  for (const { id, owner, x, y, health, status, planetId, progress } of ships) {
    bodies.addShip(id, owner, x, y, health, status, planetId, progress);
  }
  for (const planet of planets) bodies.addPlanet(planet, planet.takenSpots);
  const isDuel = me < 2 && ships.every((ship: FullShip): boolean => ship.owner < 2);
  const playerCount = scene.playerCount ?? (isDuel ? 2 : 4);
  return { phase: "turn", playerId: me, width, height, playerCount, ...bodies.finish() };
}

function completeShip(ship: SceneShip, index: number): FullShip {
  const { id = index, owner = 0, health = MAX_HEALTH, planetId = -1 } = ship;
  const { status = ship.planetId === undefined ? "undocked" : "docked" } = ship;
  const { progress = status === "docking" || status === "undocking" ? DOCK_TURNS : 0 } = ship;
  if (!SHIP_STATUSES.includes(status)) {
    throw new RangeError(`expected a status among ${SHIP_STATUSES.join(", ")}, but got ${status}`);
  }
  const x = checkedCoordinate(ship.x);
  const y = checkedCoordinate(ship.y);
  return { id, owner, x, y, health, status, planetId, progress };
}

function completePlanet(planet: ScenePlanet, index: number, attached: readonly FullShip[]): FullPlanet {
  const radius = checkedCoordinate(planet.radius);
  checkNotNegative(radius, "radius");
  const { id = index, health = Math.trunc(MAX_HEALTH * radius), storedProduction = 0 } = planet;
  const ships = attached.filter((ship: FullShip): boolean => ship.planetId === id);
  const { spots = Math.max(1, Math.ceil(radius / 3)), owner = ships[0]?.owner ?? null } = planet;
  const x = checkedCoordinate(planet.x);
  const y = checkedCoordinate(planet.y);
  return { id, owner, x, y, radius, health, spots, storedProduction, takenSpots: ships.length };
}

function checkIds(bodies: readonly { readonly id: number }[], kind: string): void {
  const seen = new Set<number>();
  for (const { id } of bodies) {
    if (seen.has(id)) throw new RangeError(`the scene has more than one ${kind} with the id ${id}`);
    seen.add(id);
  }
}
