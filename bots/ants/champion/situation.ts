import type { Field } from "halyard/ants";
import type { MapModel } from "./map/map-model.js";
import type { Sightings } from "./map/sightings.js";
import type { ChampionTurn } from "./parameters.js";

/** What several jobs need to know of one turn. */
export interface Situation {
  readonly turn: ChampionTurn;
  /** Known or guessed, like the hills. */
  readonly water: Uint8Array;
  readonly enemyHills: readonly number[];
  /** In sight or remembered. */
  readonly enemies: readonly number[];
  /** By square: about when the food thought to be there grew. */
  readonly foodGuesses: ReadonlyMap<number, number>;
  readonly rivalCount: number;
  readonly toOurAnts: Field;
  readonly toEnemies: Field;
  readonly toOurHills: Field;
  readonly toEnemyHills: Field;
}

export function assess(
  turn: ChampionTurn,
  { water, enemyHills, food }: MapModel,
  sightings: Sightings,
): Situation {
  const fieldOf = (sources: readonly number[]): Field => turn.grid.distanceField(sources, { blocked: water });
  const enemies = sightings.squares();
  return {
    turn,
    water,
    enemyHills,
    enemies,
    foodGuesses: food.guesses,
    rivalCount: sightings.rivalCount,
    toOurAnts: fieldOf(turn.squaresOf(turn.myAnts)),
    toEnemies: fieldOf(enemies),
    toOurHills: fieldOf(turn.squaresOf(turn.myHills)),
    toEnemyHills: fieldOf(enemyHills),
  };
}
