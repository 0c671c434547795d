import {
  approachPoint,
  DOCK_RANGE,
  DOCK_TURNS,
  distance,
  MAX_THRUST,
  meanPosition,
  type Planet,
  type Point,
  PRODUCTION_PER_TURN,
  SHIP_COST,
  type Ship,
} from "halyard/halite2";
import type { ChampionTurn } from "../parameters.js";
import { spawnPoint } from "../spawns.js";

export const STARTING_FLEET = 3;
const CHOICES = 6;

interface Colony {
  readonly planet: Planet;
  readonly spawn: Point;
  /** What a ship docked here counts for, given the chance that an enemy takes the planet. */
  readonly safety: number;
  /** The turn in which each ship that was sent here starts to produce. */
  readonly starts: number[];
  stored: number;
}

/** A planet's id for each starting ship's id: the best of all such plans, by playing each out in peace. */
export function planOpening(turn: ChampionTurn): Map<number, number> {
  const ships = turn.myShips;
  if (ships.length !== STARTING_FLEET) return new Map();
  const home = meanPosition(ships);
  const safeties = new Map(
    turn.planets.map((planet: Planet): [Planet, number] => [planet, safetyOf(turn, home, planet)]),
  );
  const choices = turn.nearest(home, CHOICES, { owner: "none" });
  let best: Planet[] = [];
  let most = Number.NEGATIVE_INFINITY;
  for (let code = 0; code < choices.length ** STARTING_FLEET; code++) {
    const plan = ships.map(
      (_: Ship, index: number): Planet =>
        choices[Math.floor(code / choices.length ** index) % choices.length],
    );
    const harvest = playOut(turn, plan, safeties);
    if (harvest === null) continue;
    const worth = harvest * (1 - riskOf(turn, home, plan));
    if (worth > most) [best, most] = [plan, worth];
  }
  return new Map(best.map((planet: Planet, index: number): [number, number] => [ships[index].id, planet.id]));
}

function safetyOf(turn: ChampionTurn, home: Point, planet: Planet): number {
  const fear = turn.playerCount > 2 ? turn.parameters.crowdContestFear : turn.parameters.contestFear;
  const { contestLead } = turn.parameters;
  let safety = 1;
  for (const enemy of turn.enemyShips) {
    const lead = distance(enemy, planet) - distance(home, planet);
    if (lead < -MAX_THRUST) return 0;
    safety *= 1 - fear * Math.max(1 - lead / contestLead, 0);
  }
  return safety;
}

/** The first ships lose the game if they are caught docked, or apart. */
function riskOf(turn: ChampionTurn, home: Point, plan: readonly Planet[]): number {
  const { openingRushFear, openingSplitCost, closeSplitCost, rushRange } = turn.parameters;
  const [enemy] = turn.nearest(home, 1, { owner: "enemy", kind: "ship" });
  if (enemy === undefined) return 0;
  const haunts = [
    enemy,
    ...turn.nearest(enemy, 2, { owner: "none" }).map((planet: Planet): Point => approachPoint(enemy, planet)),
  ];
  let exposure = 0;
  for (const planet of plan) {
    for (const haunt of haunts)
      exposure += Math.max(1 - distance(approachPoint(home, planet), haunt) / rushRange, 0);
  }
  const fear = turn.playerCount === 2 ? openingRushFear : 0;
  const splitCost = fear > 0 && distance(home, enemy) < rushRange ? closeSplitCost : openingSplitCost;
  return (fear * exposure) / haunts.length + splitCost * (new Set(plan).size - 1);
}

/** The ships built and docked by the end, or null for a plan that does not fit its planets. */
function playOut(
  turn: ChampionTurn,
  plan: readonly Planet[],
  safeties: ReadonlyMap<Planet, number>,
): number | null {
  const { openingTurns, openingFade, openingMinerWorth } = turn.parameters;
  const colonies = turn.planets.map(
    (planet: Planet): Colony => ({
      planet,
      spawn: spawnPoint(turn, planet),
      safety: safeties.get(planet) as number,
      starts: [],
      stored: 0,
    }),
  );
  // Of plans that take the same turns, the shortest flights cross the least.
  let harvest = 1;
  for (const [index, planet] of plan.entries()) {
    const colony = colonies[turn.planets.indexOf(planet)];
    if (!hasRoom(colony)) return null;
    colony.starts.push(1 + turnsToProduce(turn.myShips[index], planet));
    harvest -= 1e-6 * distance(turn.myShips[index], planet) ** 2;
  }
  for (let now = 1; now <= openingTurns; now++) {
    for (const colony of colonies) {
      let output = 0;
      for (const start of colony.starts) if (start <= now) output += PRODUCTION_PER_TURN;
      colony.stored += output * colony.safety;
      harvest += (output * colony.safety) / SHIP_COST;
      if (colony.stored < SHIP_COST) continue;
      colony.stored -= SHIP_COST;
      send(colony.spawn, now + 1, colonies);
    }
  }
  for (const { starts, safety } of colonies) {
    for (const start of starts)
      harvest += openingMinerWorth * safety * Math.min(1 + (openingTurns - start) / openingFade, 1);
  }
  return harvest;
}

function send(from: Point, now: number, colonies: readonly Colony[]): void {
  let nearest: Colony | undefined;
  let fewest = Number.POSITIVE_INFINITY;
  for (const colony of colonies) {
    if (!hasRoom(colony)) continue;
    const turns = turnsToProduce(from, colony.planet);
    if (turns >= fewest) continue;
    nearest = colony;
    fewest = turns;
  }
  nearest?.starts.push(now + fewest);
}

function hasRoom({ planet, safety, starts }: Colony): boolean {
  return safety > 0 && starts.length < planet.spots;
}

function turnsToProduce(from: Point, planet: Planet): number {
  return (
    Math.max(Math.ceil((distance(from, planet) - planet.radius - DOCK_RANGE) / MAX_THRUST), 0) + DOCK_TURNS
  );
}
