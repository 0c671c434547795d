import { DIRECTIONS, type Direction, type MyAnt, type Turn, type Wish } from "halyard/ants";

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
