import type { Point } from "../../../core/annotations.js";
import type { Ship } from "../sdk/bodies.js";
import { MAX_HEALTH, MAX_THRUST } from "../sdk/constants.js";
import { distance } from "../sdk/geometry.js";
import type { Turn } from "../sdk/turn.js";
import { TARGET_COUNT } from "./aims.js";
import type { Company } from "./company.js";

/** The `tactics` space has these actions after the targets. With targets alone, an even fight is a toss-up. */
export const GATHER: number = TARGET_COUNT;
export const RETREAT: number = TARGET_COUNT + 1;
export const TACTIC_COUNT: number = TARGET_COUNT + 2;
export const STANCE_WIDTH = 12;

/** With no undocked enemy this near, a ship may not gather. Otherwise a fleet could wait for ever. */
const ALERT_RADIUS = 45;
/** Ships this near can be in one fight by the next turn. */
const SKIRMISH_RADIUS = 20;
const CLOSE_RADIUS = 4;
const SUPPORT_RADIUS = 8;

export function manoeuvreMask(ship: Ship, { enemies }: Company): number {
  const gap = gapTo(ship, enemies[0]);
  return (Number(gap < ALERT_RADIUS) << GATHER) | (Number(gap <= SKIRMISH_RADIUS) << RETREAT);
}

/** Where a manoeuvre takes the ship: the middle of its group, or a full move away from the enemies' middle. */
export function goalOfManoeuvre(ship: Ship, company: Company, action: number): Point {
  if (action === GATHER) return middleOf([ship, ...inSkirmish(ship, company.neighbours.slice(0, 2))]);
  const threats = inSkirmish(ship, company.enemies);
  const threat = threats.length > 0 ? middleOf(threats) : ship;
  const stretch = MAX_THRUST / (distance(ship, threat) || 1);
  return { x: ship.x + (ship.x - threat.x) * stretch, y: ship.y + (ship.y - threat.y) * stretch };
}

/** How each ship stands for a fight. Fills the last columns of each row of `features`. */
export function writeStances(
  turn: Turn<string>,
  ships: readonly Ship[],
  companies: readonly Company[],
  features: Float32Array,
): void {
  const width = features.length / ships.length;
  const ownDocked = dockedShare(turn.myShips);
  const enemyDocked = dockedShare(turn.enemyShips);
  const fleetShare = turn.myShips.length / turn.ships.length;
  for (let row = 0; row < ships.length; row++) {
    const ship = ships[row];
    const { neighbours, friends, enemies } = companies[row];
    let column = (row + 1) * width - STANCE_WIDTH;
    features[column++] = distance(ship, goalOfManoeuvre(ship, companies[row], GATHER));
    features[column++] = healthWithin(ship, neighbours, CLOSE_RADIUS);
    features[column++] = healthWithin(ship, neighbours, SUPPORT_RADIUS);
    features[column++] = healthWithin(ship, friends, SUPPORT_RADIUS);
    features[column++] = healthWithin(ship, enemies, SUPPORT_RADIUS);
    features[column++] = healthWithin(ship, enemies, SKIRMISH_RADIUS);
    features[column++] = gapTo(ship, enemies[0]);
    features[column++] = Math.min(gapTo(ship, enemies[0]), SKIRMISH_RADIUS);
    features[column++] = Math.min(gapTo(ship, enemies[1]), SKIRMISH_RADIUS);
    features[column++] = ownDocked;
    features[column++] = enemyDocked;
    features[column] = fleetShare;
  }
}

function gapTo(ship: Ship, enemy: Ship | undefined): number {
  return enemy === undefined ? ALERT_RADIUS : Math.min(distance(ship, enemy), ALERT_RADIUS);
}

function inSkirmish(ship: Ship, others: readonly Ship[]): Ship[] {
  return others.filter((other: Ship): boolean => distance(ship, other) <= SKIRMISH_RADIUS);
}

function middleOf(ships: readonly Ship[]): Point {
  let x = 0;
  let y = 0;
  for (const ship of ships) {
    x += ship.x;
    y += ship.y;
  }
  return { x: x / ships.length, y: y / ships.length };
}

/** In whole ships. */
function healthWithin(ship: Ship, nearest: readonly Ship[], radius: number): number {
  let health = 0;
  for (let rank = 0; rank < nearest.length && distance(ship, nearest[rank]) <= radius; rank++)
    health += nearest[rank].health;
  return health / MAX_HEALTH;
}

function dockedShare(ships: readonly Ship[]): number {
  return ships.filter((ship: Ship): boolean => ship.planet !== null).length / (ships.length || 1);
}
