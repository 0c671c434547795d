import type { Planet } from "halyard/halite2";
import type { ChampionTurn } from "./parameters.js";

/** Whether a third player would gain from our fights. One that has lost its planets no longer counts. */
export function hasBystanders({ playerCount, enemyPlanets }: ChampionTurn): boolean {
  return (
    playerCount > 2 && enemyPlanets.some(({ owner }: Planet): boolean => owner !== enemyPlanets[0].owner)
  );
}

/** The number of ships of each player. */
export function fleetSizes(turn: ChampionTurn): number[] {
  const sizes = new Array<number>(turn.playerCount).fill(0);
  for (const { owner } of turn.ships) sizes[owner]++;
  return sizes;
}
