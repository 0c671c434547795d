import { distance, type Planet, type Point, type Ship } from "halyard/halite2";
import type { ChampionTurn } from "../parameters.js";
import { stepTowards } from "../vectors.js";
import type { Job, Offer } from "./assignment.js";

const CHOICES = 12;
const MOST_COMPANIONS = 4;

/** Posts between each raider and the docked ship nearest to it. Two at most, or one decoy would tie up a fleet. */
export function defenceOffers(turn: ChampionTurn): Offer[] {
  const { guardRadius, guardBias, guardUrgency, secondGuardBias, guardShare, groupGuardCost, groupRadius } =
    turn.parameters;
  const raiders = turn.enemyShips.filter(({ canMove }: Ship): boolean => canMove);
  const companions = turn.crowdEach(raiders, groupRadius, { owner: "enemy", docked: false });
  const offers: Offer[] = [];
  turn
    .nearestEach(raiders, 1, { owner: "me", docked: true })
    .forEach(([miner]: Ship[], index: number): void => {
      const raider = raiders[index];
      const gap = miner === undefined ? guardRadius : distance(miner, raider);
      if (gap >= guardRadius) return;
      const post = offPlanet(stepTowards(miner, raider, Math.max(gap * guardShare, 1.5)), miner);
      const first: Job = { kind: "guard", post, slots: 1 };
      const second: Job = { kind: "guard", post, slots: 1 };
      const surcharge = secondGuardBias + groupGuardCost * Math.min(companions[index].count, MOST_COMPANIONS);
      for (const ship of turn.nearest(post, CHOICES, { owner: "me", docked: false })) {
        const cost = distance(ship, post) + guardBias + guardUrgency * gap;
        offers.push({ ship, job: first, cost }, { ship, job: second, cost: cost + surcharge });
      }
    });
  return offers;
}

/** A raider on the far side has to come round the planet, and is best awaited beside the docked ship. */
function offPlanet(post: Point, miner: Ship): Point {
  const planet = miner.planet as Planet;
  const height = planet.radius + 1.5;
  if (distance(post, planet) > height && distance(post, miner) < distance(post, planet) + height / 2)
    return post;
  return stepTowards(planet, stepTowards(miner, post, 3), height);
}
