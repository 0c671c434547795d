import { DIRECTIONS, type Direction, type MyAnt, type Step, type Wish } from "halyard/ants";
import type { Errand } from "./jobs/roster.js";
import type { ChampionTurn } from "./parameters.js";
import type { Situation } from "./situation.js";
import { STEPS } from "./steps.js";

const RAZE_GAIN = 4;
/** An ant on our hill stops the next from hatching, but it may have to pass there. */
const SITTING_LOSS = 0.04;
const PASSING_LOSS = 0.003;
/** For each turn that a square was out of sight. Enough to choose between steps that are otherwise equal. */
const GLIMPSE_GAIN = 6e-6;

/** Adds what a step gains whatever the errand. */
export function addSideGains({ turn, water }: Situation, errands: readonly Errand[]): void {
  const { grid, lastSeen } = turn;
  const far = Math.floor(Math.sqrt(turn.settings.viewRadius2)) + 1;
  for (const { ant, gains } of errands) {
    for (const step of STEPS) {
      const hill = turn.hillAt(grid.neighbour(ant.square, step));
      if (hill?.owner === turn.me) gains[step] -= step === 0 ? SITTING_LOSS : PASSING_LOSS;
      else if (hill !== null) gains[step] += RAZE_GAIN;
      if (step === 0) continue;
      const across = step === 2 ? 1 : step === 4 ? -1 : 0;
      const down = step === 3 ? 1 : step === 1 ? -1 : 0;
      for (let side = -4; side <= 4; side += 4) {
        const square = grid.square(ant.x + far * across + side * down, ant.y + far * down + side * across);
        if (water[square] !== 0) continue;
        const age = lastSeen[square] === 0 ? 100 : Math.min(100, turn.number - lastSeen[square]);
        gains[step] += GLIMPSE_GAIN * age;
      }
      gains[step] += (GLIMPSE_GAIN * turn.random.next()) / 2;
    }
  }
}

/** The fighters' moves come first. The others take their best step that is free, and make way if they must. */
export function giveOrders(turn: ChampionTurn, errands: readonly Errand[], fighters: readonly Wish[]): void {
  const engaged = new Set(fighters.map(({ ant }: Wish): MyAnt => ant));
  const claimed: Set<number> = new Set();
  for (const { ant, directions } of fighters) {
    if (directions.length > 0) claimed.add(turn.neighbour(ant, directions[0]).square);
  }
  const wishes = [...fighters];
  for (const { ant, gains } of errands) {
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
