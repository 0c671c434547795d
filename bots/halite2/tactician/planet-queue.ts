import { distance, type Planet, type Ship } from "halyard/halite2";
import type { TacticianTurn } from "./parameters.js";

/** A planet that wants ships. */
export interface Vacancy {
  readonly planet: Planet;
  /** Enemies near our docked ships there. */
  readonly raiders: readonly Ship[];
  /** Taken off the distance to the planet. */
  readonly preference: number;
  shipsWanted: number;
}

/** Planets with a spot for us, and our own while enemies are near them, full or not. */
export function planetQueue(turn: TacticianTurn): Vacancy[] {
  const centre = { x: turn.width / 2, y: turn.height / 2 };
  // The centre is within reach of three enemies at once.
  const outerPreference = turn.playerCount > 2 ? turn.parameters.outerPreference : 0;
  return [...turn.myPlanets, ...turn.unownedPlanets]
    .map((planet: Planet): Vacancy => {
      const raiders = raidersOf(turn, planet);
      const preference =
        outerPreference * distance(planet, centre) + turn.parameters.spotPreference * planet.spots;
      return { planet, raiders, preference, shipsWanted: Math.max(planet.freeSpots, raiders.length) };
    })
    .filter((vacancy: Vacancy): boolean => vacancy.shipsWanted > 0);
}

/** Lower is better. */
export function costOf(ship: Ship, { planet, preference }: Vacancy): number {
  return distance(ship, planet) - planet.radius - preference;
}

function raidersOf(turn: TacticianTurn, planet: Planet): Ship[] {
  if (planet.ships.length === 0) return [];
  const nearEach = turn.withinEach(planet.ships, turn.parameters.guardRadius, {
    owner: "enemy",
    docked: false,
  });
  const raiders = new Set<Ship>();
  for (const near of nearEach) for (const raider of near) raiders.add(raider);
  return [...raiders];
}
