import { DIRECTIONS, type Direction, type MyAnt, type Step, type Wish } from "halyard/ants";
import type { Assignment } from "./jobs/dispatcher.js";
import type { ChampionTurn } from "./parameters.js";
import type { Situation } from "./situation.js";
import { STEPS } from "./steps.js";

/** No square counts as out of sight for more turns than this. */
const STALEST = 100;

/** Adds what a step gains whatever the job. */
export function addSideGains({ turn, water }: Situation, assignments: readonly Assignment[]): void {
  const { grid, lastSeen } = turn;
  const { razeGain, sittingLoss, passingLoss, glimpseGain } = turn.parameters;
  const far = Math.floor(Math.sqrt(turn.settings.viewRadius2)) + 1;
  for (const { ant, gains } of assignments) {
    for (const step of STEPS) {
      const hill = turn.hillAt(grid.neighbour(ant.square, step));
      if (hill?.owner === turn.me) gains[step] -= step === 0 ? sittingLoss : passingLoss;
      else if (hill !== null) gains[step] += razeGain;
      if (step === 0) continue;
      const across = step === 2 ? 1 : step === 4 ? -1 : 0;
      const down = step === 3 ? 1 : step === 1 ? -1 : 0;
      for (let side = -4; side <= 4; side += 4) {
        const square = grid.square(ant.x + far * across + side * down, ant.y + far * down + side * across);
        if (water[square] !== 0) continue;
        const age = lastSeen[square] === 0 ? STALEST : Math.min(STALEST, turn.number - lastSeen[square]);
        gains[step] += glimpseGain * age;
      }
      gains[step] += (glimpseGain * turn.random.next()) / 2;
    }
  }
}

/** The fighters' moves come first. The others take their best step that is free, and make way if they must. */
export function giveOrders(
  turn: ChampionTurn,
  assignments: readonly Assignment[],
  fighters: readonly Wish[],
): void {
  const engaged = new Set(fighters.map(({ ant }: Wish): MyAnt => ant));
  const claimed: Set<number> = new Set();
  for (const { ant, directions } of fighters) {
    if (directions.length > 0) claimed.add(turn.neighbour(ant, directions[0]).square);
  }
  const wishes = [...fighters];
  for (const { ant, gains } of assignments) {
    if (engaged.has(ant)) continue;
    const isInTheWay = claimed.has(ant.square);
    const directions = STEPS.filter(
      (step: Step): boolean =>
        step !== 0 &&
        (isInTheWay || gains[step] > gains[0]) &&
        !claimed.has(turn.grid.neighbour(ant.square, step)),
    )
      .sort((first: Step, second: Step): number => gains[second] - gains[first])
      .map((step: Step): Direction => DIRECTIONS[step - 1]);
    wishes.push({ ant, directions });
  }
  turn.moveAll(wishes);
}
