import type { Credit } from "halyard/halite2/env";
import { nearestTo, squaredGap } from "./geometry.js";
import type { Menu } from "./option.js";
import { exposure } from "./option-features.js";
import type { Craft, Scene } from "./scene.js";
import { fleetWorths, shipWorth } from "./standing.js";

/** Beside the seat's reward, which counts the same losses wherever they are. */
const LOCAL_WEIGHT = 2;
const LOCAL_RADIUS = 24;
/** In ships, for docking in safety. Without it only fights would earn a ship credit, and it would learn not to dock. */
const DOCKING_WORTH = 0.6;
/** Docking earns nothing from this exposure on. */
const RASH = 0.6;

/**
 * Rewards each ship for the losses of both sides around it. A seat's reward alone would not tell which of many
 * fights a move was to blame for. A ship that dies or docks leaves its fight to the nearest friend.
 */
export function shareCredit(
  before: Scene,
  after: Scene,
  menus: readonly Menu[],
  { rewards, next }: Credit,
): void {
  const { me } = after.view;
  const survivors = new Map<number, Craft>(after.crafts.map((craft: Craft) => [craft.id, craft]));
  const worths = fleetWorths(before);
  const scale = LOCAL_WEIGHT / (worths[me] + Math.max(...worths.with(me, 0)));
  for (const craft of before.crafts) {
    const survivor = survivors.get(craft.id);
    const loss = shipWorth(craft.health) - (survivor === undefined ? 0 : shipWorth(survivor.health));
    if (loss < 1e-6) continue;
    const gain = scale * (craft.owner === me ? -loss : loss / before.rivalCount);
    for (const [row, { ship }] of menus.entries()) {
      rewards[row] += gain * Math.max(1 - squaredGap(ship, craft) / (LOCAL_RADIUS * LOCAL_RADIUS), 0);
    }
  }
  const isActive = ({ id }: Craft): boolean => survivors.get(id)?.isFighter === true;
  for (const [row, { ship }] of menus.entries()) {
    if (isActive(ship)) continue;
    next[row] = nearestTo(ship, ship.friends.filter(isActive))?.id ?? -1;
    if (!ship.isFighter || !survivors.has(ship.id)) continue;
    rewards[row] += scale * DOCKING_WORTH * Math.min(Math.max(1 - exposure(before, ship) / RASH, 0), 1);
  }
}
