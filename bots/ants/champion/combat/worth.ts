import type { Ant } from "halyard/ants";
import type { Situation } from "../situation.js";
import type { Recklessness } from "./recklessness.js";
import { foodGainOf } from "./trades.js";

/** What a trade does for the two colonies' growth. */
function growthWorth(situation: Situation, { square, owner }: Ant): number {
  const { turn, rivals } = situation;
  const { enemyWorth, rivalsDiscount, foodWorth, foodWorthLimit } = turn.parameters;
  const helpsAnother = rivals.size > 1 || !rivals.has(owner);
  return (
    enemyWorth -
    (helpsAnother ? rivalsDiscount : 0) +
    Math.max(-foodWorthLimit, Math.min(foodWorthLimit, foodWorth * foodGainOf(situation, square)))
  );
}

/** What a foe's death does to keep a hill of ours, or to take one of theirs. */
function hillWorth(situation: Situation, { square }: Ant): number {
  const { turn, garrisons, besiegers, toOurHills, toEnemyHills } = situation;
  const { parameters } = turn;
  const toOurs = toOurHills.distance(square);
  const alarm = Math.max(0, 1 - toOurs / parameters.alarmRange);
  const siege = Math.max(0, 1 - toEnemyHills.distance(square) / parameters.siegeRange);
  const hill = toEnemyHills.source(square);
  const canStorm = siege > 0 && besiegers[hill] > parameters.stormOdds * garrisons[hill];
  const canOverrun = siege > 0 && besiegers[hill] >= parameters.overrunOdds * garrisons[hill] + 1;
  return (
    parameters.raiderWorth * alarm * alarm * alarm +
    (toOurs <= parameters.breachRange ? parameters.breachWorth : 0) +
    parameters.guardWorth * siege +
    (canStorm ? parameters.stormWorth : 0) +
    (canOverrun ? parameters.overrunWorth : 0)
  );
}

/** What each foe's death is worth, in our own ants. Above 1, an even trade is welcome. */
export function worthsOf(situation: Situation, foes: readonly Ant[], recklessness: Recklessness): number[] {
  const { turn, enemies } = situation;
  const { grid, parameters } = turn;
  const squares = turn.squaresOf(foes);
  const reach = { radius2: parameters.mobRadius2 };
  const ours = grid.countAround(grid.bitboard(turn.squaresOf(turn.myAnts)), squares, reach);
  const theirs = grid.countAround(grid.bitboard(enemies), squares, reach);
  const groups = grid.countAround(grid.bitboard(enemies), squares, { radius2: parameters.groupRadius2 });
  return foes.map((foe: Ant, index: number): number => {
    const superiority =
      Math.max(0, Math.min(parameters.mobLimit, ours[index] - theirs[index] - parameters.mobLead)) / 8;
    // A reckless rival's ants will die for nothing if we wait, so trading with them is a waste.
    const excess = recklessness.of(foe.owner) - parameters.recklessFrom;
    const patience = Math.max(0, Math.min(1, excess / parameters.recklessSpan));
    // A trade offered to a group can end as two against one.
    const caution = groups[index] > 1 ? parameters.groupDiscount : 0;
    return (
      (1 - patience) * (growthWorth(situation, foe) - caution) +
      patience * parameters.recklessWorth +
      parameters.mobWorth * superiority +
      hillWorth(situation, foe)
    );
  });
}
