import type { Field, Hill } from "halyard/ants";
import type { Recklessness } from "./combat/recklessness.js";
import { type Food, foodInRange } from "./map/food.js";
import type { MapModel } from "./map/map-model.js";
import type { Sightings } from "./map/sightings.js";
import type { ChampionTurn } from "./parameters.js";

/** What several jobs need to know of one turn. */
export interface Situation {
  readonly turn: ChampionTurn;
  /** Known or guessed, like the hills and the food. */
  readonly water: Uint8Array;
  readonly enemyHills: readonly number[];
  readonly food: readonly Food[];
  /** In sight or remembered. */
  readonly enemies: readonly number[];
  /** Whether we have met more than one enemy. */
  readonly isFreeForAll: boolean;
  /** The owners that may still have a hill. */
  readonly rivals: ReadonlySet<number>;
  /** The hills of reckless rivals, if another could take them first. */
  readonly prey: ReadonlySet<number>;
  /** By enemy hill: the enemies around it, and our ants that are closing in. */
  readonly garrisons: readonly number[];
  readonly besiegers: readonly number[];
  readonly toOurAnts: Field;
  readonly toEnemies: Field;
  readonly toOurHills: Field;
  readonly toEnemyHills: Field;
}

/** An ant that faces the edge of a garrison stands this many steps outside it. */
const STAND_OFF = 3;

export function assess(
  turn: ChampionTurn,
  map: MapModel,
  sightings: Sightings,
  recklessness: Recklessness,
): Situation {
  const { water, enemyHills } = map;
  const { siegeRange, recklessFrom } = turn.parameters;
  const fieldOf = (sources: readonly number[]): Field => turn.grid.distanceField(sources, { blocked: water });
  const ants = turn.squaresOf(turn.myAnts);
  const enemies = sightings.squares();
  const toEnemyHills = fieldOf(enemyHills);
  const countByHill = (squares: readonly number[], range: number): number[] => {
    const counts = enemyHills.map((): number => 0);
    for (const square of squares)
      if (toEnemyHills.distance(square) <= range) counts[toEnemyHills.source(square)]++;
    return counts;
  };
  const isFreeForAll = sightings.ownerCount > 1;
  const prey = turn.enemyHills.filter(
    ({ owner }: Hill): boolean => isFreeForAll && recklessness.of(owner) > recklessFrom,
  );
  const survey = {
    turn,
    water,
    enemyHills,
    enemies,
    isFreeForAll,
    prey: new Set(turn.squaresOf(prey)),
    rivals: rivalsOf(turn, map, sightings),
    garrisons: countByHill(enemies, siegeRange),
    besiegers: countByHill(ants, siegeRange + STAND_OFF),
    toOurAnts: fieldOf(ants),
    toEnemies: fieldOf(enemies),
    toOurHills: fieldOf(turn.squaresOf(turn.myHills)),
    toEnemyHills,
  };
  // A spread would give the result a new hidden class on the first turns, which deoptimises all its readers.
  return Object.assign(survey, { food: foodInRange(survey, map.food.guesses) });
}

/** Everyone that we have met, until the site of every hill has been seen. */
function rivalsOf(turn: ChampionTurn, map: MapModel, { ownerCount }: Sightings): Set<number> {
  const hills = turn.enemyHills;
  const isSurveyed = map.imageCount >= ownerCount && map.enemyHills.length === hills.length;
  if (isSurveyed && hills.length > 0) return new Set(hills.map(({ owner }: Hill): number => owner));
  return new Set(Array.from({ length: ownerCount }, (_: unknown, index: number): number => index + 1));
}
