import { type Point, pointAt, WEAPON_RANGE } from "halyard/halite2";
import type { View } from "halyard/halite2/env";
import { gap } from "./geometry.js";
import type { Menu, Option } from "./option.js";
import { type Craft, REACH } from "./scene.js";

const DEGREES = 360;
/** In units of distance: the most that an option may miss a move by, and the start that an errand gets. */
const TOLERANCE = 4;
const ERRAND_BONUS = 0.6;
/** What it adds to a miss to end on the other side of a foe's range or reach. */
const CROSSING_COST = 0.8;

/** The option most like an order that another bot gave, or -1 if none is or there is no choice. */
export function labelOf({ flat }: View, { ship, options }: Menu, order: number): number {
  if (options.length === 1) return -1;
  if (!ship.isFighter) return Number(order === flat.undockOrder());
  if (order < flat.undockOrder()) {
    return options.findIndex(
      ({ kind, objective }: Option): boolean =>
        kind === "dock" && objective !== null && flat.dockOrder(objective.world.id) === order,
    );
  }
  const end = pointAt(ship, order % DEGREES, Math.max(Math.floor(order / DEGREES), 0));
  let best = -1;
  let least = TOLERANCE;
  for (const [index, option] of options.entries()) {
    if (option.kind === "dock") continue;
    const bonus = option.kind === "manoeuvre" ? 0 : ERRAND_BONUS + (option.isMatch ? 0.1 : 0);
    const miss = gap(end, option.end) + CROSSING_COST * crossings(ship, end, option.end) - bonus;
    if (miss < least) [best, least] = [index, miss];
  }
  return best;
}

function crossings({ foes }: Craft, one: Point, other: Point): number {
  let count = 0;
  for (const foe of foes) {
    const limit = foe.isFighter ? REACH : WEAPON_RANGE;
    if (gap(one, foe) < limit !== gap(other, foe) < limit) count++;
  }
  return Math.min(count, 2);
}
