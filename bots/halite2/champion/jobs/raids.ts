import { distance, type Planet, type Ship } from "halyard/halite2";
import { fleetSizes, hasBystanders } from "../diplomacy.js";
import type { ChampionTurn } from "../parameters.js";
import type { Offer } from "./assignment.js";

/** For each ship: its best raid on a docked ship, and a chase of the nearest enemy that can fire. */
export function raidOffers(turn: ChampionTurn, ships: readonly Ship[]): Offer[] {
  const { firstRaiderBonus, huntBias, crowdHuntBias } = turn.parameters;
  const fleets = fleetSizes(turn);
  const offers: Offer[] = [];
  const bestRaids: (Offer | undefined)[] = [];
  for (const planet of turn.enemyPlanets) {
    const bias = biasOf(turn, planet, fleets);
    let first: Offer | undefined;
    for (let index = 0; index < ships.length && planet.ships.length > 0; index++) {
      const raid = attack(ships[index], nearestMiner(ships[index], planet), bias);
      first = cheaper(first, raid);
      bestRaids[index] = cheaper(bestRaids[index], raid);
    }
    if (first !== undefined) offers.push({ ...first, cost: first.cost - firstRaiderBonus });
  }
  const chaseBias = hasBystanders(turn) ? crowdHuntBias : huntBias;
  for (const [index, [target]] of turn.nearestEach(ships, 1, { owner: "enemy", docked: false }).entries()) {
    const raid = bestRaids[index];
    if (raid !== undefined) offers.push(raid);
    if (target !== undefined) offers.push(attack(ships[index], target, chaseBias));
  }
  return offers;
}

function nearestMiner(ship: Ship, planet: Planet): Ship {
  return planet.ships.reduce(
    (best: Ship, miner: Ship): Ship => (distance(ship, miner) < distance(ship, best) ? miner : best),
  );
}

function biasOf(turn: ChampionTurn, planet: Planet, fleets: readonly number[]): number {
  const { raidBias, crowdRaidBias, defenderAversion, weakPreference, defenderRadius, mostDefenders } =
    turn.parameters;
  const defenders = turn.within(planet, planet.radius + defenderRadius, { owner: "enemy", docked: false });
  const defence = defenderAversion * Math.min(defenders.length, mostDefenders);
  if (!hasBystanders(turn)) return raidBias + defence;
  // In a crowd, the weakest neighbour's planets are the cheapest to take.
  const fleetRatio = fleets[planet.owner as number] / fleets[turn.me];
  return crowdRaidBias + defence + weakPreference * Math.log(fleetRatio);
}

function attack(ship: Ship, target: Ship, bias: number): Offer {
  return { ship, job: { kind: "attack", target, slots: 1 }, cost: distance(ship, target) + bias };
}

function cheaper(known: Offer | undefined, offer: Offer): Offer {
  return known === undefined || offer.cost < known.cost ? offer : known;
}
