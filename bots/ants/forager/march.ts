import type { MyAnt, Turn, Where, Wish } from "halyard/ants";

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
