import { distance, type Ship } from "halyard/halite2";
import { fleetSizes, hasBystanders } from "../diplomacy.js";
import type { ChampionTurn } from "../parameters.js";
import type { Job, Offer } from "./assignment.js";

const DEFENCE_RADIUS = 25;
const MOST_DEFENDERS = 8;
const UNLIMITED: number = Number.POSITIVE_INFINITY;

/** Attacks on each enemy planet's nearest docked ship, and on the nearest enemy of any kind. */
export function raidOffers(turn: ChampionTurn, ships: readonly Ship[]): Offer[] {
  const { firstRaiderBonus, defenderAversion } = turn.parameters;
  const isCrowded = hasBystanders(turn);
  const raidBias = isCrowded ? turn.parameters.crowdRaidBias : turn.parameters.raidBias;
  const huntBias = isCrowded ? turn.parameters.crowdHuntBias : turn.parameters.huntBias;
  const fleets = fleetSizes(turn);
  const offers: Offer[] = [];
  const cheapest = new Map<Ship, Offer>();
  for (const planet of turn.enemyPlanets) {
    const defenders = turn.within(planet, planet.radius + DEFENCE_RADIUS, { owner: "enemy", docked: false });
    // In a crowd, the weakest neighbour's planets are the cheapest to take.
    const might = isCrowded ? Math.log(fleets[planet.owner as number] / fleets[turn.me]) : 0;
    const bias =
      raidBias +
      defenderAversion * Math.min(defenders.length, MOST_DEFENDERS) +
      turn.parameters.weakPreference * might;
    let first: Offer | undefined;
    for (const ship of ships) {
      let target = planet.ships[0];
      for (const miner of planet.ships) if (distance(ship, miner) < distance(ship, target)) target = miner;
      const cost = distance(ship, target) + bias;
      if (cost < (cheapest.get(ship)?.cost ?? UNLIMITED))
        cheapest.set(ship, { ship, job: attackOn(target), cost });
      if (cost < (first?.cost ?? UNLIMITED)) first = { ship, job: attackOn(target), cost };
    }
    if (first !== undefined) offers.push({ ...first, cost: first.cost - firstRaiderBonus });
  }
  turn
    .nearestEach(ships, 1, { owner: "enemy", docked: false })
    .forEach(([target]: Ship[], index: number): void => {
      const ship = ships[index];
      if (target !== undefined)
        offers.push({ ship, job: attackOn(target), cost: distance(ship, target) + huntBias });
    });
  return [...offers, ...cheapest.values()];
}

function attackOn(target: Ship): Job {
  return { kind: "attack", target, openings: 1 };
}
