import type { Rule } from "halyard/halite2/env";
import { KINDS, type Kind, MAX_OPTIONS } from "./option.js";
import { COLUMNS, OPTION_WIDTH } from "./option-features.js";
import { SHARED_WIDTH } from "./ship-features.js";

type Score = (option: Float32Array) => number;

/** In the unit of an option's way, which is 50: how much further a ship will fly to raid or guard than to settle. */
const RAID_BIAS = 0.3;
const GUARD_BIAS = 0.6;
const CHASE_BIAS = -1;
/** Below the furthest raid. */
const RUSH_CHASE = -5;
const UNWANTED = -10;
/** A ship counts for this much beside the friends that could join it, against the enemies that could reach it. */
const COURAGE = 0.5;
/** What friends nearby are worth to a ship that is kept from its work, beside a full move towards a raid. */
const COHESION = 0.5;
const MOST_EXPOSURE = 0.3;
/** In the unit of a way: a pack waits for a fighter that is between these. */
const STRIKE_WAY = 0.14;
const RALLY_WAY = 0.6;

const is = (option: Float32Array, kind: Kind): boolean => option[KINDS.indexOf(kind)] === 1;

/** The nearest work that no other ship is better placed for. It docks only where defenders would be in time. */
const nearestWork: Score = (option: Float32Array): number => {
  const way = option[COLUMNS.way];
  if (is(option, "raid")) return RAID_BIAS - way;
  if (is(option, "chase")) return CHASE_BIAS - way;
  if (option[COLUMNS.isMatch] === 0) return UNWANTED;
  if (is(option, "guard")) return GUARD_BIAS - way;
  return option[COLUMNS.exposure] > MOST_EXPOSURE ? UNWANTED : -way;
};

/** It never docks, and flies past any fighter if there is a miner to attack. */
const rush: Score = (option: Float32Array): number => {
  if (is(option, "raid")) return -option[COLUMNS.way];
  return is(option, "chase") ? RUSH_CHASE : UNWANTED;
};

/** As that, but it closes up to meet a fighter, so that all fire on it together, and strikes when it is near. */
const pack: Score = (option: Float32Array): number => {
  const way = option[COLUMNS.way];
  if (is(option, "chase") && way < RALLY_WAY) return way < STRIKE_WAY ? 0 : UNWANTED;
  return is(option, "gather") ? RUSH_CHASE - 1 : rush(option);
};

/** The same work, but never into the reach of more enemies than it has friends: it then edges on, out of reach. */
function carefully(work: Score): Score {
  return (option: Float32Array): number => {
    const isOutnumbered = option[COLUMNS.inReach] > option[COLUMNS.joining] + COURAGE;
    if (isOutnumbered && !is(option, "guard")) return 2 * UNWANTED - option[COLUMNS.pressure];
    return Math.max(
      work(option),
      UNWANTED + 2 + option[COLUMNS.towardsRaid] + COHESION * option[COLUMNS.joining],
    );
  };
}

function best(score: Score): Rule {
  return (features: Float32Array, mask: number): number => {
    let choice = 0;
    let most = Number.NEGATIVE_INFINITY;
    for (let action = 0; action < MAX_OPTIONS && (mask >>> action) & 1; action++) {
      const start = SHARED_WIDTH + action * OPTION_WIDTH;
      const value = score(features.subarray(start, start + OPTION_WIDTH));
      if (value > most) [choice, most] = [action, value];
    }
    return choice;
  };
}

/** What the same options achieve without learning. The last three are also rushers to train against. */
export const RULES: Readonly<Record<string, Rule>> = {
  nearest: best(nearestWork),
  careful: best(carefully(nearestWork)),
  rush: best(rush),
  pack: best(pack),
  stalk: best(carefully(rush)),
};
