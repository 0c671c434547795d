import type { Ship } from "halyard/halite2";
import { costOf, type Vacancy } from "./planet-queue.js";

interface Entry {
  readonly vacancy: Vacancy;
  readonly x: number;
  readonly y: number;
  /** Its place in the queue, which breaks ties. */
  readonly rank: number;
}

/** Covers rounding in the bound that ends a search. */
const MARGIN = 1e-6;

/** Finds a ship's cheapest planet in the queue, without pricing those too far off to compete. */
export class VacancySearch {
  private readonly westToEast: Entry[];
  /** The most that any planet's cost is below its distance. */
  private readonly largestDiscount: number;

  constructor(queue: readonly Vacancy[]) {
    this.westToEast = queue
      .map(
        (vacancy: Vacancy, rank: number): Entry => ({
          vacancy,
          x: vacancy.planet.x,
          y: vacancy.planet.y,
          rank,
        }),
      )
      .sort((one: Entry, other: Entry): number => one.x - other.x);
    const discounts = queue.map(({ planet, preference }: Vacancy): number => planet.radius + preference);
    this.largestDiscount = Math.max(...discounts) + MARGIN;
  }

  bestFor(ship: Ship): Vacancy | null {
    const { westToEast, largestDiscount } = this;
    const { x, y } = ship;
    const start = this.countWestOf(x);
    let best: Entry | null = null;
    let bestCost = Number.POSITIVE_INFINITY;
    for (let step = -1; step <= 1; step += 2) {
      for (let place = step < 0 ? start - 1 : start; place >= 0 && place < westToEast.length; place += step) {
        const entry = westToEast[place];
        if (Math.abs(entry.x - x) - largestDiscount > bestCost) break;
        if (Math.abs(entry.y - y) - largestDiscount > bestCost) continue;
        const cost = costOf(ship, entry.vacancy);
        if (best !== null && (cost > bestCost || (cost === bestCost && entry.rank > best.rank))) continue;
        best = entry;
        bestCost = cost;
      }
    }
    return best?.vacancy ?? null;
  }

  remove(vacancy: Vacancy): void {
    const place = this.westToEast.findIndex((entry: Entry): boolean => entry.vacancy === vacancy);
    this.westToEast.splice(place, 1);
  }

  private countWestOf(x: number): number {
    let low = 0;
    let high = this.westToEast.length;
    while (low < high) {
      const middle = (low + high) >> 1;
      if (this.westToEast[middle].x < x) low = middle + 1;
      else high = middle;
    }
    return low;
  }
}
