import type { Ant } from "halyard/ants";
import type { Situation } from "../situation.js";
import type { Recklessness } from "./recklessness.js";

/** From 1 deep on our side to -1 deep on theirs. The side whose hill is nearer replaces a traded ant sooner. */
function depthOf(toOurs: number, toTheirs: number): number {
  if (!Number.isFinite(toOurs + toTheirs)) return 0;
  return Math.max(-1, Math.min(1, (2 * (toTheirs - toOurs)) / (toTheirs + toOurs)));
}

/** What each foe's death is worth, in our own ants. Above 1, an even trade is welcome. */
export function worthsOf(situation: Situation, foes: readonly Ant[], recklessness: Recklessness): number[] {
  const { turn, enemies, toOurHills, toEnemyHills, rivalCount } = situation;
  const { grid, parameters } = turn;
  const squares = turn.squaresOf(foes);
  const reach = { radius2: parameters.mobRadius2 };
  const ours = grid.countAround(grid.bitboard(turn.squaresOf(turn.myAnts)), squares, reach);
  const theirs = grid.countAround(grid.bitboard(enemies), squares, reach);
  const groups = grid.countAround(grid.bitboard(enemies), squares, { radius2: parameters.groupRadius2 });
  const base = parameters.enemyWorth - (rivalCount > 1 ? parameters.rivalsDiscount : 0);
  return squares.map((square: number, index: number): number => {
    const superiority =
      Math.max(0, Math.min(parameters.mobLimit, ours[index] - theirs[index] - parameters.mobLead)) / 8;
    const toOurs = toOurHills.distance(square);
    const toTheirs = toEnemyHills.distance(square);
    const alarm = Math.max(0, 1 - toOurs / parameters.alarmRange);
    const siege = Math.max(0, 1 - toTheirs / parameters.siegeRange);
    // A reckless rival's ants will die for nothing if we wait, so trading with them is a waste.
    const excess = recklessness.of(foes[index].owner) - parameters.recklessFrom;
    const patience = Math.max(0, Math.min(1, excess / parameters.recklessSpan));
    // A trade offered to a group can end as two against one.
    const caution = groups[index] > 1 ? parameters.groupDiscount : 0;
    return (
      (1 - patience) * (base - caution + parameters.depthWorth * depthOf(toOurs, toTheirs)) +
      patience * parameters.recklessWorth +
      parameters.mobWorth * superiority +
      parameters.raiderWorth * alarm * alarm * alarm +
      parameters.guardWorth * siege
    );
  });
}
