import type { Situation } from "../situation.js";

/**
 * The food that we would gain if a foe and our nearest ant both died. A trade in a race leaves the food to the side
 * whose next ant is nearer.
 */
export function foodGainOf(situation: Situation, foe: number): number {
  const { turn, food, enemies, toOurAnts, toEnemies } = situation;
  const ant = toOurAnts.source(foe);
  if (ant < 0) return 0;
  const rival = toEnemies.source(foe);
  let gain = 0;
  for (const { square, field } of food) {
    if (toOurAnts.source(square) !== ant && toEnemies.source(square) !== rival) continue;
    let ours = Number.POSITIVE_INFINITY;
    let theirs = Number.POSITIVE_INFINITY;
    for (const other of turn.myAnts)
      if (other !== turn.myAnts[ant]) ours = Math.min(ours, field.distance(other.square));
    for (const other of enemies) if (other !== foe) theirs = Math.min(theirs, field.distance(other));
    gain +=
      leadAt(situation, square, ours, theirs) -
      leadAt(situation, square, toOurAnts.distance(square), toEnemies.distance(square));
  }
  return gain;
}

/** From 1 if the food is surely ours, to -1 if it is the enemy's. A hill stands for the ants that it will hatch. */
function leadAt(situation: Situation, food: number, ourSteps: number, theirSteps: number): number {
  const { turn, toOurHills, toEnemyHills } = situation;
  const { foodRange, hatchDelay, tradeBlur } = turn.parameters;
  const ours = Math.min(foodRange, ourSteps, toOurHills.distance(food) + hatchDelay);
  const theirs = Math.min(foodRange, theirSteps, toEnemyHills.distance(food) + hatchDelay);
  return Math.max(-1, Math.min(1, (theirs - ours) / (1 + tradeBlur * Math.min(ours, theirs))));
}
