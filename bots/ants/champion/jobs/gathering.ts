import type { Food } from "../map/food.js";
import type { Situation } from "../situation.js";
import type { Dispatcher } from "./dispatcher.js";
import { type Stop, Tours } from "./tours.js";

/** Plans tours of the food afresh on every turn. Only first stops are walked to. */
export function gather(situation: Situation, dispatcher: Dispatcher): void {
  const { turn, toOurAnts, toEnemies, food } = situation;
  const { foodLead, foodPull, tourTrials } = turn.parameters;
  const stops = food
    .filter(
      ({ square }: Food): boolean => toOurAnts.distance(square) <= toEnemies.distance(square) + foodLead,
    )
    .map(
      ({ square, field }: Food): Stop => ({
        square,
        field,
        deadline: Math.max(1, toEnemies.distance(square) - 1),
      }),
    );
  const ants = dispatcher.free();
  const tours = new Tours(turn, ants, stops);
  tours.improve(tourTrials);
  for (const ant of ants) {
    const stop = tours.firstStop(ant);
    if (stop !== undefined) dispatcher.follow("food", ant, stop.square, stop.field, foodPull, 1);
  }
}
