import {
  type Arrival,
  type Planet,
  type Point,
  PRODUCTION_PER_TURN,
  SHIP_COST,
  type Ship,
} from "halyard/halite2";
import type { ChampionTurn } from "./parameters.js";
import { stepTowards } from "./vectors.js";

/** The engine tries a few points about this far off the surface, and takes the one nearest the map's centre. */
const SPAWN_GAP = 2.3;
/** In turns: long enough for one docked ship to build another. */
const HORIZON = 12;

export interface Spawn extends Arrival {
  /** 1 if it is built at the end of this turn. */
  readonly turns: number;
}

/** The ships that all players will build soon, if nothing docks, undocks or dies. */
export function predictSpawns(turn: ChampionTurn): Spawn[] {
  const spawns: Spawn[] = [];
  for (const planet of turn.planets) {
    const { owner } = planet;
    if (owner === null) continue;
    const point = spawnPoint(turn, planet);
    let stored = planet.storedProduction;
    for (let turns = 1; turns <= HORIZON; turns++) {
      for (const ship of planet.ships) if (isProducingAfter(ship, turns)) stored += PRODUCTION_PER_TURN;
      if (stored < SHIP_COST) continue;
      stored -= SHIP_COST;
      spawns.push({ x: point.x, y: point.y, owner, turns });
    }
  }
  return spawns;
}

export function spawnPoint(turn: ChampionTurn, planet: Planet): Point {
  return stepTowards(planet, { x: turn.width / 2, y: turn.height / 2 }, planet.radius + SPAWN_GAP);
}

function isProducingAfter({ status, progress }: Ship, turns: number): boolean {
  return status === "docked" || (status === "docking" && progress <= turns);
}
