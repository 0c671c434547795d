import { MAX_PLANETS, MAX_SHIPS, SHIP_RADIUS } from "#wasm/halite2";
import { checkCapacity } from "../kernels/checks.js";
import {
  type Halite2Message,
  type PlanetReport,
  type ShipReport,
  UNDOCKED,
  UNDOCKING,
} from "../protocol/message.js";

/** In the order of the wire's numbers. */
export const SHIP_STATUSES = ["undocked", "docking", "docked", "undocking"] as const;

export type ShipStatus = (typeof SHIP_STATUSES)[number];

export interface Ship {
  readonly kind: "ship";
  readonly id: number;
  readonly owner: number;
  readonly x: number;
  readonly y: number;
  readonly radius: number;
  readonly health: number;
  readonly status: ShipStatus;
  /** Null when undocked. */
  readonly planet: Planet | null;
  /** The turns left of docking or undocking. */
  readonly progress: number;
  /** Whether it can thrust or dock in this turn: it is undocked, or will be before orders are carried out. */
  readonly canMove: boolean;
}

export interface Planet {
  readonly kind: "planet";
  readonly id: number;
  /** Null when unowned. Player 0 is an owner like any other. */
  readonly owner: number | null;
  readonly x: number;
  readonly y: number;
  readonly radius: number;
  readonly health: number;
  readonly spots: number;
  readonly freeSpots: number;
  /** Those that hold a spot: docking, docked and undocking. */
  readonly ships: readonly Ship[];
  /** Towards the next ship, which takes `SHIP_COST`. */
  readonly storedProduction: number;
}

export type Body = Ship | Planet;

export interface Bodies {
  readonly ships: readonly Ship[];
  readonly planets: readonly Planet[];
}

type OpenPlanet = Planet & { readonly ships: Ship[] };

export function bodiesOf(message: Halite2Message): Bodies {
  checkCapacity(message.ships.length, MAX_SHIPS, "ships");
  checkCapacity(message.planets.length, MAX_PLANETS, "planets");
  const planetsById = new Map<number, OpenPlanet>();
  for (const report of message.planets) planetsById.set(report.id, planetOf(report));
  const reports = message.ships;
  const ships = new Array<Ship>(reports.length);
  for (let index = 0; index < reports.length; index++) {
    const report = reports[index];
    const planet = report.status === UNDOCKED ? null : (planetsById.get(report.planetId) ?? null);
    const ship = shipOf(report, planet);
    planet?.ships.push(ship);
    ships[index] = ship;
  }
  return { ships, planets: [...planetsById.values()] };
}

function planetOf(report: PlanetReport): OpenPlanet {
  const { id, owner, x, y, radius, health, spots, storedProduction } = report;
  const freeSpots = Math.max(spots - report.attachedShipIds.length, 0);
  return { kind: "planet", id, owner, x, y, radius, health, spots, freeSpots, ships: [], storedProduction };
}

function shipOf(report: ShipReport, planet: Planet | null): Ship {
  const { id, owner, x, y, health, progress } = report;
  const status = SHIP_STATUSES[report.status];
  const canMove = report.status === UNDOCKED || (report.status === UNDOCKING && progress === 1);
  return { kind: "ship", id, owner, x, y, radius: SHIP_RADIUS, health, status, planet, progress, canMove };
}
