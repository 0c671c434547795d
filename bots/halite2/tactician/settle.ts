import { approachPoint, canDock, distance, type Ship } from "halyard/halite2";
import { closeWith } from "./attack.js";
import type { TacticianTurn } from "./parameters.js";
import { costOf, planetQueue, type Vacancy } from "./planet-queue.js";
import { VacancySearch } from "./vacancy-search.js";

interface Claim {
  readonly ship: Ship;
  readonly firstChoice: Vacancy;
  readonly cost: number;
  /** The nearest docked enemy. */
  readonly prey: Ship | undefined;
}

/** Sends each planet in the queue as many ships as it wants, and returns the ships left over. */
export function settleAndGuard(turn: TacticianTurn, ships: readonly Ship[]): readonly Ship[] {
  const queue = planetQueue(turn);
  if (queue.length === 0) return ships;
  const vacancies = new VacancySearch(queue);
  const preyOf = turn.nearestEach(ships, 1, { owner: "enemy", docked: true });
  // The best placed choose first, so that no ship crosses the map for a spot that another is beside.
  const claims = ships
    .map((ship: Ship, index: number): Claim => {
      const firstChoice = vacancies.bestFor(ship) as Vacancy;
      return { ship, firstChoice, cost: costOf(ship, firstChoice), prey: preyOf[index][0] };
    })
    .sort((one: Claim, other: Claim): number => one.cost - other.cost);
  const leftOver: Ship[] = [];
  for (const { ship, firstChoice, prey } of claims) {
    const vacancy = firstChoice.shipsWanted > 0 ? firstChoice : vacancies.bestFor(ship);
    if (vacancy === null || isBetterRaiding(turn, ship, prey, vacancy)) leftOver.push(ship);
    else {
      fill(turn, ship, vacancy);
      if (--vacancy.shipsWanted === 0) vacancies.remove(vacancy);
    }
  }
  return leftOver;
}

function isBetterRaiding(
  turn: TacticianTurn,
  ship: Ship,
  prey: Ship | undefined,
  { planet }: Vacancy,
): boolean {
  if (prey === undefined) return false;
  return distance(ship, prey) + turn.parameters.raidReluctance < distance(ship, planet) - planet.radius;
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
