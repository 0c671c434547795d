import type { Field, MyAnt } from "halyard/ants";
import type { Situation } from "../situation.js";
import type { Dispatcher } from "./dispatcher.js";

/** Each food costs a search, so only the nearest are planned for. */
const MOST_FOOD = 64;

interface Tour {
  readonly ant: MyAnt;
  /** Where and when the ant will be free again. */
  square: number;
  time: number;
}

interface FoodStop {
  readonly square: number;
  readonly field: Field;
  /** The best tour to add it to, when that would arrive, and the price by which offers are compared. */
  tour: Tour | null;
  arrival: number;
  price: number;
}

/** Adds the food that can be had soonest to an ant's tour, again and again. Only first stops are walked to. */
export function gather(situation: Situation, dispatcher: Dispatcher): void {
  const { turn, toOurAnts, toEnemies, water } = situation;
  const { foodRange, foodLead, foodPull } = turn.parameters;
  const tours = dispatcher.free().map((ant: MyAnt): Tour => ({ ant, square: ant.square, time: 0 }));
  const stops = turn
    .squaresOf(turn.knownFood)
    .filter(
      (square: number): boolean =>
        toOurAnts.distance(square) <= Math.min(foodRange, toEnemies.distance(square) + foodLead),
    )
    .sort((first: number, second: number): number => toOurAnts.distance(first) - toOurAnts.distance(second))
    .slice(0, MOST_FOOD)
    .map((square: number): FoodStop => {
      const field = turn.grid.distanceField([square], { blocked: water, limit: foodRange });
      return { square, field, tour: null, arrival: 0, price: 0 };
    });
  for (const stop of stops) takeOffers(situation, stop, tours);
  while (stops.length > 0) {
    stops.sort((first: FoodStop, second: FoodStop): number => second.price - first.price);
    const { tour, square, field, arrival } = stops.pop() as FoodStop;
    if (tour === null) return;
    if (dispatcher.isFree(tour.ant)) dispatcher.follow("food", tour.ant, square, field, foodPull, 1);
    tour.square = field.pathFrom(tour.square)?.at(-2) ?? tour.square;
    tour.time = arrival;
    for (const stop of stops) {
      takeOffers(situation, stop, stop.tour === tour || stop.tour === null ? tours : [stop.tour, tour]);
    }
  }
}

function takeOffers({ turn }: Situation, stop: FoodStop, tours: readonly Tour[]): void {
  stop.tour = null;
  stop.price = Number.MAX_VALUE;
  for (const tour of tours) {
    const arrival = tour.time + Math.max(1, stop.field.distance(tour.square) - 1);
    const price = tour.time > 0 ? arrival - turn.parameters.tourSlack : arrival;
    if (price >= stop.price) continue;
    stop.tour = tour;
    stop.arrival = arrival;
    stop.price = price;
  }
}
