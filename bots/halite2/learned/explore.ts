import type { FleetSurvey, Ship } from "halyard/halite2";
import type { LearnedTurn } from "./parameters.js";

/** By ship id, a random handicap for each action. */
export type Whims = Map<number, readonly number[]>;

/** Draws each ship's action by `chances`, and tends to stay with it until the ship draws again. */
export function explore(turn: LearnedTurn, survey: FleetSurvey, chances: Float32Array, whims: Whims): void {
  const { exploration } = turn.parameters;
  const count = chances.length / survey.ships.length;
  const probabilities: number[] = [];
  const actions = survey.ships.map((ship: Ship, row: number): number => {
    const allowed = allowedBy(survey.masks[row], count);
    const chanceOf = (action: number): number =>
      (1 - exploration) * chances[row * count + action] + exploration / allowed.length;
    const whim = whimOf(turn, ship, count, whims);
    const drawn = allowed.reduce((best: number, action: number): number =>
      chanceOf(action) / whim[action] > chanceOf(best) / whim[best] ? action : best,
    );
    probabilities.push(Math.min(chanceOf(drawn), 1));
    return drawn;
  });
  survey.follow(actions, probabilities);
}

function allowedBy(mask: number, count: number): number[] {
  const allowed: number[] = [];
  for (let action = 0; action < count; action++) if ((mask >> action) & 1) allowed.push(action);
  return allowed;
}

/** With exponential handicaps, each action comes first exactly as often as its chance says. */
function whimOf(
  { random, parameters }: LearnedTurn,
  ship: Ship,
  count: number,
  whims: Whims,
): readonly number[] {
  const kept = whims.get(ship.id);
  if (kept !== undefined && !random.chance(parameters.redrawChance)) return kept;
  const whim = new Array<number>(count).fill(0).map((): number => -Math.log(1 - random.next()));
  whims.set(ship.id, whim);
  return whim;
}
