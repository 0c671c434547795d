import { DIRECTIONS, type Direction, type MyAnt, type Turn, type Where, type Wish } from "halyard/ants";
import type { ForagerTurn } from "./parameters.js";

/** Takes every idle ant a step towards the nearest of these places. */
export function marchOn(turn: Turn, places: readonly Where[]): void {
  const ants = turn.idleAnts();
  if (ants.length === 0 || places.length === 0) return;
  const field = turn.distanceField(places);
  // Shuffled, so that the ants spread over all the shortest walks instead of queueing on one.
  turn.moveAll(
    ants.map((ant: MyAnt): Wish => ({ ant, directions: turn.random.shuffle(turn.downhill(field, ant)) })),
  );
}

/** Sends one ant to each food, the nearest pairs first. */
export function gather(turn: ForagerTurn): void {
  turn.navigate(turn.nearestPairs(turn.idleAnts(), turn.knownFood, { limit: turn.parameters.foodRange }));
}

/** Sends every idle ant at the nearest enemy hill that has been seen. */
export function raid(turn: Turn): void {
  marchOn(turn, turn.enemyHills);
}

function anywhereButHome(turn: Turn, ant: MyAnt): Wish {
  const isAway = (direction: Direction): boolean => turn.hillAt(turn.neighbour(ant, direction))?.owner !== 0;
  return { ant, directions: turn.random.shuffle(DIRECTIONS.filter(isAway)) };
}

/** An ant on a hill stops it spawning, so it leaves even if it was waiting there for food. */
export function leaveHills(turn: Turn): void {
  for (const hill of turn.myHills) {
    const ant = turn.myAntAt(hill);
    if (ant && turn.wait(ant, 0)) turn.moveAll([anywhereButHome(turn, ant)]);
  }
}

/** Moves the idle ants at random. A boxed-in ant stays put. */
export function wander(turn: Turn): void {
  turn.moveAll(turn.idleAnts().map((ant: MyAnt): Wish => anywhereButHome(turn, ant)));
}
