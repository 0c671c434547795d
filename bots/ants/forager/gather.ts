import type { ForagerTurn } from "./parameters.js";

/** Sends one ant to each food, the nearest pairs first. */
export function gather(turn: ForagerTurn): void {
  turn.navigate(turn.nearestPairs(turn.idleAnts(), turn.knownFood, { limit: turn.parameters.foodRange }));
}
