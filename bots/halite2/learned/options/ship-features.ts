import { MAX_THRUST } from "halyard/halite2";
import { FAR, SMALL_FLEET } from "./errands.js";
import { gap, nearestTo } from "./geometry.js";
import { type Craft, REACH, type Scene } from "./scene.js";
import { fleetWorths, leadOf } from "./standing.js";

export const SHARED_WIDTH = 32;

/** 1 at no distance, and a half at `half`. */
export function closeness(distance: number, half: number): number {
  return half / (half + Math.max(distance, 0));
}

/** Keeps large counts from swamping the network, and small ones apart. */
export function squash(count: number): number {
  return count / (1 + Math.abs(count) / 6);
}

/** The 11 columns that all of a seat's rows share. `builtLead` is in ships, and decides a game that nobody finishes. */
export function describeGame(scene: Scene, builtLead: number): number[] {
  const { view, fleetSizes, fighters, miners, enemyFighters, enemyMiners, worlds } = scene;
  const { me } = view;
  const mining = fleetSizes.map((): number => 0);
  let vacancies = 0;
  for (const { owner, miners, freeSpots } of worlds) {
    if (owner >= 0) mining[owner] += miners.length;
    if (owner < 0 || owner === me) vacancies += freeSpots;
  }
  return [
    view.number / 100,
    Number(scene.rivalCount > 1),
    leadOf(fleetWorths(scene), me),
    leadOf(fleetSizes, me),
    leadOf(
      mining.map((count: number): number => count + 1),
      me,
    ),
    Math.sign(builtLead),
    closeness(fleetSizes[me], 10),
    Number(fleetSizes[me] <= SMALL_FLEET),
    miners.length / (miners.length + fighters.length || 1),
    enemyMiners.length / (enemyMiners.length + enemyFighters.length || 1),
    closeness(vacancies, 10),
  ];
}

/** The 21 columns about a ship and its surroundings. */
export function describeShip(scene: Scene, ship: Craft): number[] {
  const enemy = nearestTo(ship, scene.enemyFighters);
  const enemyGap = enemy === null ? FAR : gap(ship, enemy);
  const gapTo = (other: Craft | null): number => (other === null ? FAR : gap(ship, other));
  let recruitTurns = FAR;
  for (const world of scene.worlds) {
    if (world.owner !== ship.owner) continue;
    recruitTurns = Math.min(recruitTurns, world.turnsToSpawn + gap(ship, world.spawn) / MAX_THRUST);
  }
  return [
    ship.health,
    Number(ship.targets > 0),
    Number(ship.isFighter),
    Number(ship.foes.length > 0),
    closeness(enemyGap, 30),
    Math.max(1 - enemyGap / (2 * REACH), 0),
    enemy === null ? 0 : (enemyGap - gap(ship, enemy.coasting)) / MAX_THRUST,
    enemy?.health ?? 0,
    closeness(gapTo(nearestTo(ship, scene.miners)), 15),
    closeness(gapTo(nearestTo(ship, scene.enemyMiners)), 30),
    closeness(recruitTurns, 6),
    ...strengthsAround(ship, scene.fighters),
    ...strengthsAround(ship, scene.enemyFighters),
  ];
}

const RINGS: readonly number[] = [7, 14, 24, 45, 100];

function strengthsAround(ship: Craft, fighters: readonly Craft[]): number[] {
  const sums = [0, 0, 0, 0, 0];
  for (const other of fighters) {
    if (other === ship) continue;
    const distance = gap(ship, other);
    for (let ring = RINGS.length - 1; ring >= 0 && distance < RINGS[ring]; ring--)
      sums[ring] += (1 + other.health) / 2;
  }
  return sums.map(squash);
}
