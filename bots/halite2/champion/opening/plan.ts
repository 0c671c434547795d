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

const STARTING_FLEET = 3;
const CHOICES = 6;

interface PlanetState {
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
  if (ships.length !== STARTING_FLEET || turn.myPlanets.length > 0) return new Map();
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
    const score = rollOut(turn, plan, safeties);
    if (score === null) continue;
    const worth = score * (1 - riskOf(turn, home, plan));
    if (worth > most) [best, most] = [plan, worth];
  }
  return new Map(best.map((planet: Planet, index: number): [number, number] => [ships[index].id, planet.id]));
}

function safetyOf(turn: ChampionTurn, home: Point, planet: Planet): number {
  const risk = turn.playerCount > 2 ? turn.parameters.crowdContestFear : turn.parameters.contestFear;
  const { contestLead } = turn.parameters;
  let safety = 1;
  for (const enemy of turn.enemyShips) {
    const lead = distance(enemy, planet) - distance(home, planet);
    if (lead < -MAX_THRUST) return 0;
    safety *= 1 - risk * Math.max(1 - lead / contestLead, 0);
  }
  return safety;
}

/** The first ships lose the game if they are caught docked, or apart. */
function riskOf(turn: ChampionTurn, home: Point, plan: readonly Planet[]): number {
  const { openingRushFear, openingSplitCost, closeSplitCost, rushRange } = turn.parameters;
  const [enemy] = turn.nearest(home, 1, { owner: "enemy", kind: "ship" });
  if (enemy === undefined) return 0;
  const threats = [
    enemy,
    ...turn.nearest(enemy, 2, { owner: "none" }).map((planet: Planet): Point => approachPoint(enemy, planet)),
  ];
  let exposure = 0;
  for (const planet of plan) {
    for (const threat of threats)
      exposure += Math.max(1 - distance(approachPoint(home, planet), threat) / rushRange, 0);
  }
  const risk = turn.playerCount === 2 ? openingRushFear : 0;
  const splitCost = risk > 0 && distance(home, enemy) < rushRange ? closeSplitCost : openingSplitCost;
  return (risk * exposure) / threats.length + splitCost * (new Set(plan).size - 1);
}

/** The ships built and docked by the end, or null for a plan that does not fit its planets. */
function rollOut(
  turn: ChampionTurn,
  plan: readonly Planet[],
  safeties: ReadonlyMap<Planet, number>,
): number | null {
  const { openingTurns, openingFade, openingMinerWorth } = turn.parameters;
  const states = turn.planets.map(
    (planet: Planet): PlanetState => ({
      planet,
      spawn: spawnPoint(turn, planet),
      safety: safeties.get(planet) as number,
      starts: [],
      stored: 0,
    }),
  );
  // Of plans that take the same turns, the shortest flights cross the least.
  let score = 1;
  for (const [index, planet] of plan.entries()) {
    const state = states[turn.planets.indexOf(planet)];
    if (!hasRoom(state)) return null;
    state.starts.push(1 + turnsToProduce(turn.myShips[index], planet));
    score -= 1e-6 * distance(turn.myShips[index], planet) ** 2;
  }
  for (let now = 1; now <= openingTurns; now++) {
    for (const state of states) {
      let output = 0;
      for (const start of state.starts) if (start <= now) output += PRODUCTION_PER_TURN;
      state.stored += output * state.safety;
      score += (output * state.safety) / SHIP_COST;
      if (state.stored < SHIP_COST) continue;
      state.stored -= SHIP_COST;
      send(state.spawn, now + 1, states);
    }
  }
  for (const { starts, safety } of states) {
    for (const start of starts)
      score += openingMinerWorth * safety * Math.min(1 + (openingTurns - start) / openingFade, 1);
  }
  return score;
}

function send(from: Point, now: number, states: readonly PlanetState[]): void {
  let nearest: PlanetState | undefined;
  let fewest = Number.POSITIVE_INFINITY;
  for (const state of states) {
    if (!hasRoom(state)) continue;
    const turns = turnsToProduce(from, state.planet);
    if (turns >= fewest) continue;
    nearest = state;
    fewest = turns;
  }
  nearest?.starts.push(now + fewest);
}

function hasRoom({ planet, safety, starts }: PlanetState): boolean {
  return safety > 0 && starts.length < planet.spots;
}

function turnsToProduce(from: Point, planet: Planet): number {
  return (
    Math.max(Math.ceil((distance(from, planet) - planet.radius - DOCK_RANGE) / MAX_THRUST), 0) + DOCK_TURNS
  );
}
