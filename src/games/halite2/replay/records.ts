/** The referee's objects as a replay has them. */
import { DOCKED, UNDOCKED } from "../protocol/message.js";
import type { Order } from "../protocol/orders.js";
import { type Body, idOf, type Planet, type Ship } from "../rules/bodies.js";
import type { Vector } from "../rules/imitation/vector.js";
import {
  DOCKING_NAMES,
  type EntityRecord,
  type MoveRecord,
  type PlanetRecord,
  type PointRecord,
  type ShipRecord,
  type SiteRecord,
} from "./format.js";

export function pointRecord({ x, y }: Vector): PointRecord {
  return { x, y };
}

export function entityRecord(body: Body): EntityRecord {
  return body.type === "ship"
    ? { type: "ship", id: body.id, owner: body.owner }
    : { type: "planet", id: body.id };
}

export function shipRecord(ship: Ship): ShipRecord {
  const { id, owner, position, health, cooldown } = ship;
  const { x: vel_x, y: vel_y } = ship.velocity;
  return {
    id,
    owner,
    x: position.x,
    y: position.y,
    vel_x,
    vel_y,
    health,
    cooldown,
    docking: dockingRecord(ship),
  };
}

function dockingRecord({ status, planetId, progress }: Ship): ShipRecord["docking"] {
  if (status === UNDOCKED) return { status: "undocked" };
  if (status === DOCKED) return { status: "docked", planet_id: planetId };
  return { status: DOCKING_NAMES[status], planet_id: planetId, turns_left: progress };
}

export function siteRecord({ id, position, radius, health, spots, resources }: Planet): SiteRecord {
  return { id, ...pointRecord(position), r: radius, health, docking_spots: spots, production: resources };
}

export function planetRecord(planet: Planet): PlanetRecord {
  return {
    id: planet.id,
    health: planet.health,
    owner: planet.owner,
    docked_ships: planet.attached.map(idOf),
    current_production: planet.storedProduction,
    remaining_production: planet.resources,
  };
}

export function moveRecord(order: Order, owner: number): MoveRecord {
  if (order.type !== "dock") return { ...order, owner, queue_number: 0 };
  return { type: "dock", shipId: order.shipId, planet_id: order.planetId, owner, queue_number: 0 };
}

export function orderOf(move: MoveRecord): Order {
  return move.type === "dock" ? { type: "dock", shipId: move.shipId, planetId: move.planet_id } : move;
}
