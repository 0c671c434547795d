import { searchToClock } from "halyard";
import type { Ant, Fighter, Foe, MyAnt, Wish } from "halyard/ants";
import type { Assignment } from "../jobs/dispatcher.js";
import type { Situation } from "../situation.js";
import type { AntForecast, Forecaster } from "./forecaster.js";
import { sampleReplies } from "./replies.js";
import { worthsOf } from "./worth.js";

/** The limits of `turn.planFight`. */
const MOST_ANTS = 1024;
const LARGEST_RADIUS2 = 9;
const MOST_TRIALS = 1_000_000;
/** A larger fight shares out the trials of this many ants. */
const FULL_BUDGET_ANTS = 100;

/** The moves of the ants near an enemy. One that is to stay has no direction. */
export function fight(
  situation: Situation,
  forecaster: Forecaster,
  assignments: readonly Assignment[],
): Wish[] {
  const { turn } = situation;
  const { grid } = turn;
  const radius2 = turn.settings.attackRadius2;
  const ourReach = grid.stamp(turn.squaresOf(turn.myAnts), { radius2, steps: 2 });
  const enemies = turn.enemyAnts
    .filter(({ square }: Ant): boolean => ourReach.has(square))
    .slice(0, MOST_ANTS);
  if (enemies.length === 0 || radius2 > LARGEST_RADIUS2) return [];
  // The second rank is searched too, since it must make way for a retreat.
  const theirReach = grid.stamp(turn.squaresOf(enemies), { radius2, steps: 3 });
  const engaged = assignments
    .filter(({ ant }: Assignment): boolean => theirReach.has(ant.square))
    .slice(0, MOST_ANTS);
  const ants = engaged.map(({ ant }: Assignment): MyAnt => ant);

  const forecasts = forecaster.forecast(situation, ants, enemies);
  const replies = sampleReplies(turn, forecasts);
  const worths = worthsOf(situation, enemies, forecaster.recklessness);
  const foes = forecasts.map(
    ({ unit }: AntForecast, index: number): Foe => ({
      ant: unit,
      worth: worths[index],
      steps: replies[index],
    }),
  );
  const fighters = engaged.map(
    ({ ant, gains }: Assignment): Fighter => ({ ant, values: gains.map((gain: number): number => 1 + gain) }),
  );
  const budget = Math.ceil(turn.parameters.trials * Math.min(1, FULL_BUDGET_ANTS / ants.length));
  const limits = { share: turn.parameters.clock, budget, maxBudget: MOST_TRIALS };
  const { directions } = searchToClock(turn, limits, (trials) => turn.planFight(fighters, foes, { trials }));
  return ants.map((ant: MyAnt, index: number): Wish => {
    const direction = directions[index];
    return { ant, directions: direction === null ? [] : [direction] };
  });
}
