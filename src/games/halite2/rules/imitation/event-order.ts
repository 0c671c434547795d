/** The order in which the official engine comes to events of equal time. It can decide a point of health. */
import type { Ship, TurnEvent } from "../bodies.js";
import type { World } from "../world.js";
import { Extended } from "./extended.js";
import { sortLatestFirst } from "./gnu-sort.js";
import { inHashOrder } from "./hash-table.js";

const CELL_SIZE = 32;
const HALF_CELL: number = CELL_SIZE / 2;
/** Far above the rounding error in a squared distance to a cell. */
const DOUBT = 1e-6;

const KIND_HASHES: Readonly<Record<TurnEvent["kind"], number>> = { attack: 0, collision: 1, leaving: 2 };

interface Discovery {
  readonly event: TurnEvent;
  /** The cell in which two ships are first found together. Planets follow the cells, and then the edge. */
  readonly stage: number;
  readonly time: number;
  readonly hash: number;
}

/** Earliest first. */
export function inEngineOrder(world: World, events: readonly TurnEvent[]): TurnEvent[] {
  const discoveries: Discovery[] = [];
  for (const event of events) {
    const stage = stageOf(world, event);
    const hash = event.ship.key ^ event.other.key ^ KIND_HASHES[event.kind];
    if (stage !== null) discoveries.push({ event, stage, time: event.time, hash });
  }
  const table = inHashOrder(discoveries.sort(compareDiscoveries), world.profile, hashOf);
  return sortLatestFirst([...table])
    .reverse()
    .map(({ event }: Discovery): TurnEvent => event);
}

function hashOf({ hash }: Discovery): number {
  return hash;
}

function compareDiscoveries(left: Discovery, right: Discovery): number {
  return (
    left.event.ship.order - right.event.ship.order ||
    left.stage - right.stage ||
    left.event.other.order - right.event.other.order ||
    KIND_HASHES[left.event.kind] - KIND_HASHES[right.event.kind]
  );
}

function stageOf(world: World, { kind, ship, other }: TurnEvent): number | null {
  const cellBound = world.width * world.height;
  if (kind === "leaving") return cellBound + 1;
  return other.type === "planet" ? cellBound : firstSharedCell(world, ship, other);
}

/** Null only for ships that start off the map, which the engine never pairs. */
function firstSharedCell(world: World, ship: Ship, other: Ship): number | null {
  const { x, y } = ship.position;
  const reach = ship.radius + ship.velocity.speed + world.constants.WEAPON_RADIUS + DOUBT;
  const right = Math.min(x + reach, world.width - 1);
  const bottom = Math.min(y + reach, world.height - 1);
  for (let cellX = cellStart(x - reach); cellX <= right; cellX += CELL_SIZE) {
    for (let cellY = cellStart(y - reach); cellY <= bottom; cellY += CELL_SIZE) {
      const isShared = touchesCell(world, ship, cellX, cellY) && touchesCell(world, other, cellX, cellY);
      if (isShared) return cellX * world.height + cellY;
    }
  }
  return null;
}

function cellStart(coordinate: number): number {
  return CELL_SIZE * Math.floor(Math.max(0, coordinate) / CELL_SIZE);
}

function touchesCell(world: World, ship: Ship, cellX: number, cellY: number): boolean {
  const gapX = Math.max(0, Math.abs(ship.position.x - cellX - HALF_CELL) - HALF_CELL);
  const gapY = Math.max(0, Math.abs(ship.position.y - cellY - HALF_CELL) - HALF_CELL);
  const reach = ship.radius + ship.velocity.speed + world.constants.WEAPON_RADIUS;
  const slack = reach * reach - gapX * gapX - gapY * gapY;
  return Math.abs(slack) > DOUBT ? slack > 0 : touchesCellExactly(world, ship, cellX, cellY);
}

function touchesCellExactly(world: World, ship: Ship, cellX: number, cellY: number): boolean {
  const half = Extended.of(HALF_CELL);
  const reach = Extended.of(ship.radius, ship.velocity.speed)
    .plus(Extended.of(world.constants.WEAPON_RADIUS))
    .toDouble();
  const offsetX = ship.position.exactX.minus(Extended.of(cellX)).minus(half).abs();
  const offsetY = ship.position.exactY.minus(Extended.of(cellY)).minus(half).abs();
  const limit = Extended.of(HALF_CELL + reach);
  if (!offsetX.isAtMost(limit) || !offsetY.isAtMost(limit)) return false;
  if (offsetX.isAtMost(half) || offsetY.isAtMost(half)) return true;
  const [gapX, gapY] = [offsetX.minus(half), offsetY.minus(half)];
  return gapX
    .times(gapX)
    .plus(gapY.times(gapY))
    .isAtMost(Extended.of(reach * reach));
}
