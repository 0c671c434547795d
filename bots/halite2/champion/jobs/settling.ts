import {
  approachPoint,
  canDock,
  DOCK_RANGE,
  distance,
  MAX_HEALTH,
  MAX_THRUST,
  type Planet,
  type Point,
  type Ship,
} from "halyard/halite2";
import type { ChampionTurn } from "../parameters.js";
import type { Spawn } from "../spawns.js";
import type { Job, Offer } from "./assignment.js";

/** Each free spot is offered to so many of the nearest ships. */
const CHOICES = 8;
/** The enemies that are weighed before docking. */
const COUNTED = 12;
const MOST_CONTESTANTS = 4;

export function settlingOffers(turn: ChampionTurn, opening: ReadonlyMap<number, number>): Offer[] {
  const offers: Offer[] = [];
  for (const planet of [...turn.myPlanets, ...turn.unownedPlanets]) {
    if (planet.freeSpots === 0) continue;
    const job: Job = { kind: "settle", planet, slots: planet.freeSpots };
    const bias = biasOf(turn, planet);
    for (const ship of turn.nearest(planet, CHOICES * planet.freeSpots, { owner: "me", docked: false })) {
      const way = Math.max(distance(ship, planet) - planet.radius - DOCK_RANGE, 0);
      const damage = 1 - ship.health / MAX_HEALTH;
      const cost = way + bias - damage * turn.parameters.woundedPreference;
      offers.push({
        ship,
        job,
        cost: opening.get(ship.id) === planet.id ? turn.parameters.plannedCost : cost,
      });
    }
  }
  return offers;
}

function biasOf(turn: ChampionTurn, planet: Planet): number {
  const {
    spotPreference,
    ownPreference,
    frontAversion,
    crowdFrontAversion,
    outerPreference,
    centrePreference,
    frontDepth,
    usualSpots,
  } = turn.parameters;
  const [enemy] = turn.nearest(planet, 1, { owner: "enemy", kind: "ship" });
  const exposure = enemy === undefined ? 0 : Math.max(frontDepth - distance(planet, enemy), 0);
  const centrality = Math.max(
    turn.height / 2 - distance(planet, { x: turn.width / 2, y: turn.height / 2 }),
    0,
  );
  const placeBias =
    turn.playerCount > 2
      ? crowdFrontAversion * exposure + outerPreference * centrality
      : frontAversion * exposure - centrePreference * centrality;
  return (
    placeBias -
    spotPreference * (planet.spots - usualSpots) +
    (planet.owner === null ? contestOf(turn, planet) : -ownPreference)
  );
}

function contestOf(turn: ChampionTurn, planet: Planet): number {
  const { contestCost, contestRadius } = turn.parameters;
  const enemies = turn.within(planet, planet.radius + contestRadius, { owner: "enemy", kind: "ship" });
  return contestCost * Math.min(enemies.length, MOST_CONTESTANTS);
}

/** True if the ship docks. */
export function settle(
  turn: ChampionTurn,
  ship: Ship,
  planet: Planet,
  spawns: readonly Spawn[],
  mayDock: boolean,
): boolean {
  if (mayDock && canDock(ship, planet) && isSafeToDock(turn, ship, spawns)) return turn.dock(ship, planet);
  turn.moveTo(ship, approachPoint(ship, planet, 2));
  return false;
}

/** A docked ship cannot fire, so each enemy that can come needs a defender that can be there as soon. */
function isSafeToDock(turn: ChampionTurn, ship: Ship, spawns: readonly Spawn[]): boolean {
  const { dockHorizon, dockSlack, dockClearance } = turn.parameters;
  const enemies = turn.nearest(ship, COUNTED, { owner: "enemy", docked: false });
  const threats = waysTo(
    ship,
    enemies,
    spawns.filter(({ owner }: Spawn): boolean => owner !== turn.me),
  );
  if (!(threats[0] < dockHorizon)) return true;
  if (threats[0] < dockClearance) return false;
  const friends = turn
    .nearest(ship, 2 * COUNTED, { owner: "me", docked: false })
    .filter((friend: Ship): boolean => turn.orderOf(friend)?.kind !== "dock");
  const help = waysTo(
    ship,
    friends,
    spawns.filter(({ owner }: Spawn): boolean => owner === turn.me),
  );
  return threats.every(
    (way: number, index: number): boolean => way >= dockHorizon || help[index] <= way + dockSlack,
  );
}

function waysTo(place: Point, ships: readonly Ship[], spawns: readonly Spawn[]): number[] {
  return [
    ...ships.map((ship: Ship): number => distance(place, ship)),
    ...spawns.map((spawn: Spawn): number => distance(place, spawn) + spawn.turns * MAX_THRUST),
  ].sort((first: number, second: number): number => first - second);
}
