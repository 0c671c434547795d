import { CANDIDATES } from "#wasm/halite2/learn";
import type { Body, Planet, Ship } from "../sdk/bodies.js";
import { approachPoint, canDock, distance } from "../sdk/geometry.js";
import type { Turn } from "../sdk/turn.js";

/** The actions of the `plans` space, by number. */
export const PLANS = ["attack", "mine own", "mine unowned"] as const;

/** The actions of the `targets` space come in threes, nearest first. These start three of the four. */
export const OWN_PLANET = 0;
export const UNOWNED_PLANET: number = CANDIDATES;
export const ENEMY_SHIP: number = 3 * CANDIDATES;
export const TARGET_COUNT: number = 4 * CANDIDATES;

/** One ship's targets by action, with null for a missing one. */
export type Targets = readonly (Body | null)[];

/** How far off an enemy's hull an attacker stops. */
const ATTACK_GAP = 3.5;

/** An aim is a planet to dock at or a ship to attack. */
export function aimOfPlan(targets: Targets, plan: number): Body | null {
  const own = targets[OWN_PLANET] as Planet | null;
  const enemy = targets[ENEMY_SHIP];
  if (PLANS[plan] === "attack") return enemy;
  if (PLANS[plan] === "mine own" && own !== null) return own.freeSpots > 0 ? own : enemy;
  return targets[UNOWNED_PLANET] ?? enemy;
}

/** An enemy's planet is taken by way of its ships, and a full one of ours is guarded against the nearest enemy. */
export function aimOfTarget(turn: Turn<string>, ship: Ship, target: Body | null): Body | null {
  if (target === null || target.kind === "ship" || target.owner === null) return target;
  if (target.owner !== turn.me) return nearestOf(target.ships, ship);
  if (target.freeSpots > 0) return target;
  return turn.nearest(target, 1, { kind: "ship", owner: "enemy" })[0] ?? null;
}

export function pursue(turn: Turn<string>, ship: Ship, aim: Body): void {
  if (aim.kind === "ship") turn.moveTo(ship, approachPoint(ship, aim, ATTACK_GAP));
  else if (canDock(ship, aim)) turn.dock(ship, aim);
  else turn.moveTo(ship, approachPoint(ship, aim));
}

function nearestOf(ships: readonly Ship[], from: Ship): Ship | null {
  let nearest: Ship | null = null;
  for (const ship of ships)
    if (nearest === null || distance(from, ship) < distance(from, nearest)) nearest = ship;
  return nearest;
}
