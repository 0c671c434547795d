import type { Situation } from "../situation.js";
import type { Dispatcher } from "./dispatcher.js";
import { type Stop, Tours, turnsTo } from "./tours.js";

/** Each food costs a search, so only the nearest are planned for. */
const MOST_FOOD = 64;

/** Plans tours of the food afresh on every turn. Only first stops are walked to. */
export function gather(situation: Situation, dispatcher: Dispatcher): void {
  const { turn, toOurAnts, toEnemies, water } = situation;
  const { foodRange, foodLead, foodPull, racePull, raceMargin, tourTrials } = turn.parameters;
  const stops = likelyFood(situation)
    .filter(
      (square: number): boolean =>
        toOurAnts.distance(square) <= Math.min(foodRange, toEnemies.distance(square) + foodLead),
    )
    .sort((first: number, second: number): number => toOurAnts.distance(first) - toOurAnts.distance(second))
    .slice(0, MOST_FOOD)
    .map(
      (square: number): Stop => ({
        square,
        field: turn.grid.distanceField([square], { blocked: water, limit: foodRange }),
        deadline: Math.max(1, toEnemies.distance(square) - 1),
      }),
    );
  const ants = dispatcher.free();
  const tours = new Tours(turn, ants, stops);
  tours.improve(tourTrials);
  for (const ant of ants) {
    const stop = tours.firstStop(ant);
    if (stop === undefined) continue;
    const arrival = turnsTo(stop, ant.square);
    // In a close race, one step decides whose ant the food becomes.
    const urgency = Math.abs(stop.deadline - arrival) <= raceMargin ? racePull / (1 + arrival) : 0;
    dispatcher.follow("food", ant, stop.square, stop.field, foodPull + urgency, 1);
  }
}

/** The food that was seen, and the guessed food that the enemy should not have found by the time we get there. */
function likelyFood({ turn, foodGuesses, toOurAnts, toOurHills, toEnemyHills }: Situation): number[] {
  const squares = turn.squaresOf(turn.knownFood);
  for (const [square, grownOn] of foodGuesses) {
    const exposure = toOurHills.distance(square) < toEnemyHills.distance(square) ? 0 : turn.number - grownOn;
    if (exposure + toOurAnts.distance(square) < turn.parameters.guessTurns) squares.push(square);
  }
  return squares;
}
