import type { Step } from "halyard/ants";
import type { ChampionTurn } from "./parameters.js";

export const STEPS: readonly Step[] = [0, 1, 2, 3, 4];

/** By step, the square where an ant would end; -1 where water or food is in the way. */
export function endsFrom(turn: ChampionTurn, square: number): number[] {
  return STEPS.map((step: Step): number => {
    const end = turn.grid.neighbour(square, step);
    return step !== 0 && (turn.water[end] !== 0 || turn.hasFood(end)) ? -1 : end;
  });
}
