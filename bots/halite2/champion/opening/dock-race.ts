import {
  canDock,
  DOCK_TURNS,
  distance,
  MAX_THRUST,
  type Planet,
  type Point,
  PRODUCTION_PER_TURN,
  pointAt,
  SHIP_COST,
  type Ship,
  WEAPON_RANGE,
} from "halyard/halite2";
import type { ChampionTurn } from "../parameters.js";

/** Off the surface, with room for three ships inside the docking range. */
const HEIGHT = 3;

/** Where rushed ships can build one ship in time. That wins a stand-off, and is worth a few volleys taken. */
export interface DockSite extends Point {
  readonly planetId: number;
}

/** The place where the ships would spend the fewest turns under fire, unless even that is too many. */
export function findDockSite(turn: ChampionTurn, enemy: Ship): DockSite | null {
  let best: DockSite | null = null;
  let least = turn.parameters.mostExposure;
  for (const planet of turn.unownedPlanets) {
    const miners = Math.min(planet.spots, turn.myShips.length);
    const work = 2 * DOCK_TURNS + Math.ceil(SHIP_COST / (PRODUCTION_PER_TURN * miners));
    for (let angle = 0; angle < 360; angle += 15) {
      const place = pointAt(planet, angle, planet.radius + HEIGHT);
      const flight = Math.max(...turn.myShips.map((ship: Ship): number => wayRound(planet, ship, place)));
      const underFire =
        Math.ceil((flight - 1) / MAX_THRUST) +
        work -
        (wayRound(planet, enemy, place) - WEAPON_RANGE) / MAX_THRUST;
      const exposure = (underFire * miners) / turn.myShips.length;
      if (exposure < least) [best, least] = [{ ...place, planetId: planet.id }, exposure];
    }
  }
  return best;
}

/** The length of a flight to a place just off the planet, which may have to go round it. */
function wayRound(planet: Planet, from: Point, place: Point): number {
  const far = distance(from, planet);
  const orbit = distance(place, planet);
  const cosine =
    ((from.x - planet.x) * (place.x - planet.x) + (from.y - planet.y) * (place.y - planet.y)) / (far * orbit);
  const radius = planet.radius + 1;
  const hidden =
    Math.acos(Math.max(cosine, -1)) - Math.acos(Math.min(radius / far, 1)) - Math.acos(radius / orbit);
  if (!(hidden > 0)) return distance(from, place);
  return (
    Math.sqrt(Math.max(far ** 2 - radius ** 2, 0)) + hidden * radius + Math.sqrt(orbit ** 2 - radius ** 2)
  );
}

/** Gathers and docks there. False if the planet is no longer to be had. */
export function dockAtSite(turn: ChampionTurn, site: DockSite): boolean {
  const planet = turn.planetById(site.planetId);
  if (planet === null || (planet.owner ?? turn.me) !== turn.me) return false;
  let spots = planet.freeSpots;
  for (const ship of turn.myShips) {
    if (spots > 0 && canDock(ship, planet) && distance(ship, site) < turn.parameters.huddleRadius)
      spots -= Number(turn.dock(ship, planet));
    else turn.moveTo(ship, site);
  }
  return true;
}
