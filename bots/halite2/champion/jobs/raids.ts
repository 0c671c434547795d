import { distance, type Planet, type Ship } from "halyard/halite2";
import { fleetSizes, hasBystanders } from "../diplomacy.js";
import type { ChampionTurn } from "../parameters.js";
import type { Offer } from "./assignment.js";

const DEFENCE_RADIUS = 25;
/** More defenders than this put a raider off no further, or a front would never be attacked. */
const MOST_DEFENDERS = 8;

/** For each ship: its best raid on a docked ship, and a chase of the nearest enemy that can fire. */
export function raidOffers(turn: ChampionTurn, ships: readonly Ship[]): Offer[] {
  const { firstRaiderBonus, huntBias, crowdHuntBias } = turn.parameters;
  const offers: Offer[] = [];
  const raidsByPlanet = turn.enemyPlanets.map((planet: Planet): Offer[] => raidsOn(turn, planet, ships));
  for (const raids of ships.length > 0 ? raidsByPlanet : []) {
    const first = raids.reduce(cheaper);
    offers.push({ ...first, cost: first.cost - firstRaiderBonus });
  }
  const chaseBias = hasBystanders(turn) ? crowdHuntBias : huntBias;
  for (const [index, [prey]] of turn.nearestEach(ships, 1, { owner: "enemy", docked: false }).entries()) {
    const raids = raidsByPlanet.map((onPlanet: Offer[]): Offer => onPlanet[index]);
    if (raids.length > 0) offers.push(raids.reduce(cheaper));
    if (prey !== undefined) offers.push(attack(ships[index], prey, chaseBias));
  }
  return offers;
}

function raidsOn(turn: ChampionTurn, planet: Planet, ships: readonly Ship[]): Offer[] {
  const bias = biasOf(turn, planet);
  return ships.map((ship: Ship): Offer => {
    let target = planet.ships[0];
    for (const miner of planet.ships) if (distance(ship, miner) < distance(ship, target)) target = miner;
    return attack(ship, target, bias);
  });
}

function biasOf(turn: ChampionTurn, planet: Planet): number {
  const { raidBias, crowdRaidBias, defenderAversion, weakPreference } = turn.parameters;
  const defenders = turn.within(planet, planet.radius + DEFENCE_RADIUS, { owner: "enemy", docked: false });
  const defence = defenderAversion * Math.min(defenders.length, MOST_DEFENDERS);
  if (!hasBystanders(turn)) return raidBias + defence;
  // In a crowd, the weakest neighbour's planets are the cheapest to take.
  const fleets = fleetSizes(turn);
  return (
    crowdRaidBias + defence + weakPreference * Math.log(fleets[planet.owner as number] / fleets[turn.me])
  );
}

function attack(ship: Ship, target: Ship, bias: number): Offer {
  return { ship, job: { kind: "attack", target, openings: 1 }, cost: distance(ship, target) + bias };
}

function cheaper(first: Offer, second: Offer): Offer {
  return second.cost < first.cost ? second : first;
}
