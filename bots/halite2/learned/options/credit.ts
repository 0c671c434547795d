import type { Credit } from "halyard/halite2/env";
import { squaredGap } from "./geometry.js";
import type { Menu } from "./option.js";
import type { Craft, Scene } from "./scene.js";
import { shipWorth } from "./standing.js";

/** For a whole ship. The seat's reward outweighs this while the fleets are small, and fades as they grow. */
const SHIP_REWARD = 0.07;
/** In ships: what a ship gains by docking, and what is lost with a miner beside the ship itself. */
const DOCKING_WORTH = 0.8;
/** A squared distance, over which a ship's share of an enemy's loss falls by a factor of e. */
const FIRING_SPREAD = 50;
/** A ship has a stake in the friends within this radius, and in a small fleet within much more. */
const STAKE_RADIUS = 22;
const STAKE_SPREAD = 240;

function worthOf(craft: Craft | undefined): number {
  return craft === undefined ? 0 : shipWorth(craft.health) + (craft.isFighter ? 0 : DOCKING_WORTH);
}

/** Rewards each ship for the change in its own worth, and for its share of the harm done to enemies. */
export function giveCredit(before: Scene, after: Scene, menus: readonly Menu[], { rewards }: Credit): void {
  const { me } = after.view;
  const survivors = new Map<number, Craft>(after.crafts.map((craft: Craft) => [craft.id, craft]));
  const rowOf = new Map<Craft, number>();
  for (const [row, { ship }] of menus.entries()) {
    rowOf.set(ship, row);
    rewards[row] = SHIP_REWARD * (worthOf(survivors.get(ship.id)) - worthOf(ship));
  }
  for (const victim of before.crafts) {
    const left = survivors.get(victim.id);
    if (victim.owner === me || left?.health === victim.health) continue;
    const harm = left === undefined ? worthOf(victim) : shipWorth(victim.health) - shipWorth(left.health);
    // A turn does not tell who fired, so the nearest count for most.
    const shares = victim.foes.map((foe: Craft): number =>
      foe.isFighter ? Math.exp(-squaredGap(survivors.get(foe.id) ?? foe, left ?? victim) / FIRING_SPREAD) : 0,
    );
    const total = shares.reduce((sum: number, share: number): number => sum + share, 0) || 1;
    for (const [index, foe] of victim.foes.entries()) {
      const row = rowOf.get(foe);
      if (row !== undefined) rewards[row] += (SHIP_REWARD * harm * shares[index]) / total / before.rivalCount;
    }
  }
}

/** From 0 to 1. It is fixed before the ship moves, so a ship cannot escape the blame for a loss by leaving. */
export function stakeIn({ view, fleetSizes }: Scene, ship: Craft, friend: Craft): number {
  const radius = STAKE_RADIUS + STAKE_SPREAD / fleetSizes[view.me];
  return Math.max(1 - squaredGap(ship, friend) / (radius * radius), 0);
}
