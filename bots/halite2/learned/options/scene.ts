import {
  DOCK_TURNS,
  MAX_HEALTH,
  MAX_THRUST,
  openingVolleys,
  type Point,
  PRODUCTION_PER_TURN,
  SHIP_COST,
  WEAPON_DAMAGE,
  WEAPON_RANGE,
} from "halyard/halite2";
import type { View } from "halyard/halite2/env";
import { gap, nearestTo, squaredGap, towards } from "./geometry.js";

/** A ship can fire on what is this near now, by the end of the turn. */
export const REACH: number = MAX_THRUST + WEAPON_RANGE;
/** Ships further apart than this cannot meet in this turn. */
export const SIGHT: number = REACH + MAX_THRUST + 1;
export const VOLLEY: number = WEAPON_DAMAGE / MAX_HEALTH;

const UNDOCKED = 0;
const DOCKED = 2;
const UNDOCKING = 3;
/** New ships appear about this far off the surface, on the side of the map's centre. */
const SPAWN_HEIGHT = 2.3;
/** A charge is taken to stop this short of its prey. */
const CHARGE_GAP = 3;

/** A ship that outlives the volleys which open the turn. A fighter is undocked, and any other is a miner. */
export class Craft implements Point {
  readonly id: number;
  readonly owner: number;
  readonly x: number;
  readonly y: number;
  readonly isFighter: boolean;
  readonly canUndock: boolean;
  readonly planetId: number;
  /** The share of its docking that is still to do; below 0, of its undocking. */
  readonly mooring: number;
  /** In whole ships, after those volleys. */
  health: number = 0;
  /** How many enemies share its opening volley. With any, it cannot fire again in this turn. */
  targets: number = 0;
  /** Other ships within sight. Foes are those of any other player. */
  readonly friends: Craft[] = [];
  readonly foes: Craft[] = [];
  /** Where it would end the turn by repeating its last move, and by charging at the nearest foe. */
  coasting: Point;
  charging: Point;
  /** Foes in range if all charge; fighters that can reach it; friendly fighters beside it. */
  contacts: number = 0;
  attackers: number = 0;
  escorts: number = 0;

  constructor(
    { flat: { ships, layout } }: View,
    /** Where it starts in `flat.ships`. */
    readonly record: number,
  ) {
    const { ship } = layout;
    this.id = ships[record + ship.id] | 0;
    this.owner = ships[record + ship.owner] | 0;
    this.x = ships[record + ship.x];
    this.y = ships[record + ship.y];
    this.isFighter = ships[record + ship.status] === UNDOCKED;
    this.canUndock = ships[record + ship.status] === DOCKED;
    this.planetId = ships[record + ship.planet] | 0;
    const sign = ships[record + ship.status] === UNDOCKING ? -1 : 1;
    this.mooring = (sign * ships[record + ship.progress]) / DOCK_TURNS;
    this.coasting = this.charging = { x: this.x, y: this.y };
  }
}

export class World implements Point {
  readonly x: number;
  readonly y: number;
  readonly radius: number;
  /** Below 0 for none. */
  readonly owner: number;
  readonly spots: number;
  readonly freeSpots: number;
  /** The share of its next ship that is paid for. */
  readonly progress: number;
  readonly turnsToSpawn: number;
  readonly spawn: Point;
  readonly miners: Craft[] = [];

  constructor(
    { flat: { planets, layout }, width, height }: View,
    readonly id: number,
  ) {
    const { planet } = layout;
    const record = id * planet.size;
    this.x = planets[record + planet.x];
    this.y = planets[record + planet.y];
    this.radius = planets[record + planet.radius];
    this.owner = planets[record + planet.owner] | 0;
    this.spots = planets[record + planet.spots] | 0;
    this.freeSpots = this.spots - (planets[record + planet.attached] | 0);
    const stored = this.owner < 0 ? 0 : Math.min(planets[record + planet.production], SHIP_COST - 1);
    this.progress = stored / SHIP_COST;
    this.turnsToSpawn = Math.ceil(
      (SHIP_COST - stored) / (PRODUCTION_PER_TURN * planets[record + planet.docked]),
    );
    this.spawn = towards(this, { x: width / 2, y: height / 2 }, this.radius + SPAWN_HEIGHT);
  }
}

interface Front {
  readonly miner: Craft;
  readonly enemy: Craft;
}

/** A turn as one seat sees it. */
export class Scene {
  readonly crafts: Craft[];
  readonly worlds: World[] = [];
  readonly fighters: Craft[] = [];
  readonly miners: Craft[] = [];
  readonly enemyFighters: Craft[] = [];
  readonly enemyMiners: Craft[] = [];
  /** By player. */
  readonly fleetSizes: number[];
  /** The miner of ours and the enemy fighter that are nearest to each other. */
  readonly front: Front | null;

  /** `last` is the turn before, which tells how ships are moving. */
  constructor(
    readonly view: View,
    last: Scene | null,
  ) {
    const { flat, me, playerCount } = view;
    const { ship, planet } = flat.layout;
    const all: Craft[] = [];
    for (let index = 0; index < flat.shipCount; index++) all.push(new Craft(view, index * ship.size));
    const { targets, damage } = openingVolleys(all, ({ isFighter }: Craft): boolean => isFighter);
    for (const [index, craft] of all.entries()) {
      craft.targets = targets[index];
      craft.health = (flat.ships[craft.record + ship.health] - damage[index]) / MAX_HEALTH;
    }
    this.crafts = all.filter(({ health }: Craft): boolean => health > 0);
    introduceNeighbours(this.crafts);
    for (const craft of this.crafts) planCharge(craft);
    for (const craft of this.crafts) countNeighbours(craft);
    if (last !== null) extendCourses(this.crafts, last.crafts);

    const byId: World[] = [];
    for (let id = 0; id < flat.planetCount; id++) {
      byId.push(new World(view, id));
      if (flat.planets[id * planet.size + planet.health] > 0) this.worlds.push(byId[id]);
    }
    this.fleetSizes = new Array<number>(playerCount).fill(0);
    for (const craft of this.crafts) {
      this.fleetSizes[craft.owner]++;
      if (craft.isFighter) (craft.owner === me ? this.fighters : this.enemyFighters).push(craft);
      else {
        (craft.owner === me ? this.miners : this.enemyMiners).push(craft);
        byId[craft.planetId].miners.push(craft);
      }
    }
    this.front = findFront(this.miners, this.enemyFighters);
  }

  get rivalCount(): number {
    return this.fleetSizes.filter((size: number, player: number) => size > 0 && player !== this.view.me)
      .length;
  }
}

function introduceNeighbours(crafts: readonly Craft[]): void {
  const byX = crafts.toSorted((one: Craft, other: Craft): number => one.x - other.x);
  for (let first = 0; first < byX.length; first++) {
    const one = byX[first];
    for (let second = first + 1; second < byX.length && byX[second].x - one.x <= SIGHT; second++) {
      if (squaredGap(one, byX[second]) <= SIGHT * SIGHT) introduce(one, byX[second]);
    }
  }
}

function introduce(one: Craft, other: Craft): void {
  (one.owner === other.owner ? one.friends : one.foes).push(other);
  (one.owner === other.owner ? other.friends : other.foes).push(one);
}

function findFront(miners: readonly Craft[], enemies: readonly Craft[]): Front | null {
  let front: Front | null = null;
  for (const miner of miners) {
    const enemy = nearestTo(miner, enemies);
    if (enemy === null) break;
    if (front === null || squaredGap(miner, enemy) < squaredGap(front.miner, front.enemy))
      front = { miner, enemy };
  }
  return front;
}

function planCharge(craft: Craft): void {
  if (!craft.isFighter) return;
  let least = Number.POSITIVE_INFINITY;
  let prey: Craft | null = null;
  for (const foe of craft.foes) {
    // Miners are what raiders come for.
    const cost = gap(craft, foe) - (foe.isFighter ? 0 : CHARGE_GAP);
    if (cost >= least) continue;
    least = cost;
    prey = foe;
  }
  if (prey === null) return;
  craft.charging = towards(craft, prey, Math.max(Math.min(gap(craft, prey) - CHARGE_GAP, MAX_THRUST), 0));
}

function countNeighbours(craft: Craft): void {
  for (const foe of craft.foes) {
    if (squaredGap(craft.charging, foe.charging) <= WEAPON_RANGE * WEAPON_RANGE) craft.contacts++;
    if (foe.isFighter && squaredGap(craft, foe) <= REACH * REACH) craft.attackers++;
  }
  for (const friend of craft.friends) {
    if (friend.isFighter && squaredGap(craft, friend) <= MAX_THRUST * MAX_THRUST) craft.escorts++;
  }
}

/** Both lists are by rising id. */
function extendCourses(crafts: readonly Craft[], earlier: readonly Craft[]): void {
  let index = 0;
  for (const craft of crafts) {
    while (index < earlier.length && earlier[index].id < craft.id) index++;
    const before = earlier[index];
    if (before?.id === craft.id) craft.coasting = { x: 2 * craft.x - before.x, y: 2 * craft.y - before.y };
  }
}
