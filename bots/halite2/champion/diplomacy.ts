import type { Ship } from "halyard/halite2";
import type { ChampionTurn } from "./parameters.js";

/** Whether a third player would gain from our fights, so that even trades are losses. */
export function hasBystanders(turn: ChampionTurn): boolean {
  return (
    new Set(turn.enemyPlanets.map(({ owner }: { owner: number | null }): number | null => owner)).size > 1
  );
}

/** Our fleet as a share of the largest. */
export function standing(turn: ChampionTurn): number {
  const fleets = new Array<number>(turn.playerCount).fill(0);
  for (const { owner } of turn.ships as Ship[]) fleets[owner]++;
  return fleets[turn.me] / Math.max(...fleets);
}
