import type { Ant } from "halyard/ants";
import type { Situation } from "../situation.js";

/** What each foe's death is worth, in our own ants. Above 1, an even trade is welcome. */
export function worthsOf(situation: Situation, foes: readonly Ant[]): number[] {
  const { turn, enemies, toOurHills, toEnemyHills, rivalCount } = situation;
  const { grid, parameters } = turn;
  const squares = turn.squaresOf(foes);
  const reach = { radius2: parameters.mobRadius2 };
  const ours = grid.countAround(grid.bitboard(turn.squaresOf(turn.myAnts)), squares, reach);
  const theirs = grid.countAround(grid.bitboard(enemies), squares, reach);
  const base = parameters.enemyWorth - (rivalCount > 1 ? parameters.rivalsDiscount : 0);
  return squares.map((square: number, index: number): number => {
    const superiority =
      Math.max(0, Math.min(parameters.mobLimit, ours[index] - theirs[index] - parameters.mobLead)) / 8;
    const alarm = Math.max(0, 1 - toOurHills.distance(square) / parameters.alarmRange);
    const siege = Math.max(0, 1 - toEnemyHills.distance(square) / parameters.siegeRange);
    return (
      base +
      parameters.mobWorth * superiority +
      parameters.raiderWorth * alarm * alarm * alarm +
      parameters.guardWorth * siege
    );
  });
}
