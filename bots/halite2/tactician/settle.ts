import { approachPoint, canDock, distance, type Ship } from "halyard/halite2";
import { closeWith, type Hunter } from "./attack.js";
import type { TacticianTurn } from "./parameters.js";
import { costOf, planetQueue, type Vacancy } from "./planet-queue.js";
import { VacancySearch } from "./vacancy-search.js";

interface Claim {
  readonly hunter: Hunter;
  readonly firstChoice: Vacancy;
  readonly cost: number;
}

/** Sends each planet in the queue as many ships as it wants, and returns those left over. */
export function settleAndGuard(turn: TacticianTurn, hunters: readonly Hunter[]): readonly Hunter[] {
  const queue = planetQueue(turn);
  if (queue.length === 0) return hunters;
  const vacancies = new VacancySearch(queue);
  // The best placed choose first, so that no ship crosses the map for a spot that another is beside.
  const claims = hunters
    .map((hunter: Hunter): Claim => {
      const firstChoice = vacancies.bestFor(hunter.ship) as Vacancy;
      return { hunter, firstChoice, cost: costOf(hunter.ship, firstChoice) };
    })
    .sort((one: Claim, other: Claim): number => one.cost - other.cost);
  const leftOver: Hunter[] = [];
  for (const { hunter, firstChoice } of claims) {
    const vacancy = firstChoice.shipsWanted > 0 ? firstChoice : vacancies.bestFor(hunter.ship);
    if (vacancy === null || isBetterRaiding(turn, hunter, vacancy)) leftOver.push(hunter);
    else {
      fill(turn, hunter.ship, vacancy);
      if (--vacancy.shipsWanted === 0) vacancies.remove(vacancy);
    }
  }
  return leftOver;
}

function isBetterRaiding(turn: TacticianTurn, { ship, target }: Hunter, { planet }: Vacancy): boolean {
  if (target === undefined || target.planet === null) return false;
  return distance(ship, target) + turn.parameters.raidReluctance < distance(ship, planet) - planet.radius;
}

function fill(turn: TacticianTurn, ship: Ship, { planet, raiders }: Vacancy): void {
  if (raiders.length > 0) closeWith(turn, ship, nearestOf(raiders, ship));
  else if (!canDock(ship, planet)) turn.moveTo(ship, approachPoint(ship, planet));
  else {
    const [threat] = turn.within(ship, turn.parameters.dockingClearance, { owner: "enemy", docked: false });
    if (threat === undefined) turn.dock(ship, planet);
    else closeWith(turn, ship, threat);
  }
}

function nearestOf(ships: readonly Ship[], from: Ship): Ship {
  let nearest = ships[0];
  let least = Number.POSITIVE_INFINITY;
  for (const ship of ships) {
    const gap = distance(from, ship);
    if (gap >= least) continue;
    nearest = ship;
    least = gap;
  }
  return nearest;
}
