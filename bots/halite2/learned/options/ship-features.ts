import { DOCK_TURNS, MAX_THRUST } from "halyard/halite2";
import { FAR, SMALL_FLEET } from "./errands.js";
import { cheapest, gap, nearestTo, presence, squaredGap } from "./geometry.js";
import type { Menu, Option } from "./option.js";
import { type Craft, REACH, type Scene, SIGHT } from "./scene.js";
import { fleetWorths, leadOf } from "./standing.js";

export const SHARED_WIDTH = 52;
/** Later turns look alike, since training hardly meets them. */
const LAST_TURN = 80;
/** The enemies that could attack a docking ship: the nearest few, if they are this near. */
const THREATS = 6;
const THREAT_RADIUS = 90;

/** 1 at no distance, and a half at `half`. */
export function closeness(distance: number, half: number): number {
  return half / (half + Math.max(distance, 0));
}

/** Keeps large counts from swamping the network, and small ones apart. */
export function squash(count: number): number {
  return count / (1 + Math.abs(count) / 6);
}

/** The 14 columns that all of a seat's rows share. `builtLead` is in ships, and decides a game that nobody finishes. */
export function describeGame(scene: Scene, builtLead: number): number[] {
  const { view, fleetSizes, fighters, miners, enemyFighters, enemyMiners, worlds, front } = scene;
  const { me } = view;
  const mining = fleetSizes.map((): number => 0);
  let vacancies = 0;
  for (const { owner, miners, freeSpots } of worlds) {
    if (owner >= 0) mining[owner] += miners.length;
    if (owner < 0 || owner === me) vacancies += freeSpots;
  }
  return [
    Math.min(view.number / LAST_TURN, 1),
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
    (fighters.length - enemyFighters.length) / (fighters.length + enemyFighters.length + 1),
    miners.filter(({ mooring }: Craft): boolean => mooring < 0).length / (miners.length || 1),
    front === null ? 0 : closeness(gap(front.miner, front.enemy), 30),
  ];
}

/** The 38 columns about a ship and its surroundings. */
export function describeShip(scene: Scene, { ship, options }: Menu): number[] {
  const nearest = (crafts: readonly Craft[]): (Craft | undefined)[] =>
    cheapest(crafts, 3, (other: Craft): number => squaredGap(ship, other));
  const gapTo = (other?: Craft | null): number => (other ? gap(ship, other) : FAR);
  const approachOf = (other?: Craft): number =>
    other ? (gap(ship, other) - gap(ship, other.coasting)) / MAX_THRUST : 0;
  const wayTo = (isWanted: (option: Option) => boolean): number => options.find(isWanted)?.way ?? FAR;
  const [enemy, second, third] = nearest(scene.enemyFighters);
  const friends = nearest(scene.fighters).filter((other?: Craft): boolean => other !== ship);
  const enemyGap = gapTo(enemy);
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
    approachOf(enemy),
    enemy?.health ?? 0,
    closeness(gapTo(nearestTo(ship, scene.miners)), 15),
    closeness(gapTo(nearestTo(ship, scene.enemyMiners)), 30),
    closeness(recruitTurns, 6),
    Math.max(1 - enemyGap / THREAT_RADIUS, 0),
    // Whether a new ship would come before the enemy does, and whether undocking would still end in time.
    Math.tanh((enemyGap / MAX_THRUST - recruitTurns) / DOCK_TURNS),
    Math.tanh((enemyGap - REACH) / MAX_THRUST / DOCK_TURNS - 1),
    closeness(gapTo(second), 20),
    closeness(gapTo(third), 20),
    approachOf(second) + approachOf(third),
    squash(enemy?.escorts ?? 0),
    closeness(gapTo(friends[0]), 6),
    closeness(gapTo(friends[1]), 6),
    Math.max(ship.mooring, 0),
    Number(ship.mooring < 0) * (2 + ship.mooring),
    squash(presence(ship, ship.friends.filter(isMiner), SIGHT)),
    squash(presence(ship, ship.foes.filter(isMiner), SIGHT)),
    closeness(wayTo(isSettling), 20),
    closeness(
      wayTo((option: Option): boolean => option.isMatch && isSettling(option)),
      20,
    ),
    closeness(
      wayTo(({ isMatch, kind }: Option): boolean => isMatch && kind === "guard"),
      20,
    ),
    scene.fleetSizes[ship.owner] <= 2 * SMALL_FLEET ? exposure(scene, ship) : 0,
    ...strengthsAround(ship, scene.fighters),
    ...strengthsAround(ship, scene.enemyFighters),
  ];
}

/** From -1 to 1: by how much the enemies that could attack the ship would be there before as many defenders. */
export function exposure({ fighters, enemyFighters, worlds }: Scene, ship: Craft): number {
  const ways = (crafts: readonly Craft[], isOurs: boolean): number[] => {
    const all = crafts.filter((other: Craft) => other !== ship).map((other: Craft) => gap(ship, other));
    for (const { owner, spawn, turnsToSpawn } of worlds) {
      if (owner >= 0 && (owner === ship.owner) === isOurs)
        all.push(gap(ship, spawn) + turnsToSpawn * MAX_THRUST);
    }
    return cheapest(all, THREATS, (way: number): number => way);
  };
  const help = ways(fighters, true);
  let worst = -THREAT_RADIUS;
  for (const [rank, threat] of ways(enemyFighters, false).entries()) {
    worst = Math.max(worst, Math.min(help[rank] ?? FAR, THREAT_RADIUS) - threat);
  }
  return worst / (Math.abs(worst) + 20);
}

function isMiner({ isFighter }: Craft): boolean {
  return !isFighter;
}

function isSettling({ kind }: Option): boolean {
  return kind === "settle" || kind === "dock";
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
