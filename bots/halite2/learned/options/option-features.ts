import { MAX_THRUST, type Point, WEAPON_RANGE } from "halyard/halite2";
import { FAR } from "./errands.js";
import { edgeRoom, worldsAround } from "./flight.js";
import { cheapest, gap, squaredGap, squaredMiss } from "./geometry.js";
import { KINDS, type Kind, type Menu, type Option } from "./option.js";
import { type Craft, REACH, type Scene, VOLLEY, type World } from "./scene.js";
import { closeness, exposure, squash } from "./ship-features.js";

// Where each part of an option's block starts. A manoeuvre has no column for its kind.
const ERRAND: number = KINDS.length - 1;
const FLIGHT: number = ERRAND + 15;
const FOES: number = FLIGHT + 10;
const FRIENDS: number = FOES + 21;
export const OPTION_WIDTH: number = FRIENDS + 9;

/** The columns of a block that the fixed rules read. */
export const COLUMNS = {
  way: ERRAND,
  exposure: ERRAND + 2,
  isMatch: ERRAND + 3,
  towardsRaid: FLIGHT + 5,
  inReach: FOES + 3,
  pressure: FOES + 4,
  joining: FRIENDS + 1,
} as const;

const IN_RANGE: number = WEAPON_RANGE * WEAPON_RANGE;
/** In a crowd, only so many of the nearest of each side are weighed. */
const NEIGHBOURS = 10;
/** Friends this near are met by an enemy at almost the same moment. */
const HUDDLE = 3;
/** Ships that are guessed to pass this near may well collide. */
const NEAR_MISS = 1.5;
const BEARINGS: readonly Kind[] = ["settle", "raid", "guard", "gather", "chase", "shield"];

/** Writes a block of `OPTION_WIDTH` columns for each option, from `start` on. */
export function describeOptions(
  scene: Scene,
  { ship, options }: Menu,
  features: Float32Array,
  start: number,
): void {
  const nearest = (crafts: readonly Craft[]): readonly Craft[] =>
    crafts.length <= NEIGHBOURS ? crafts : cheapest(crafts, NEIGHBOURS, (other) => squaredGap(ship, other));
  const foes = nearest(ship.foes);
  const friends = nearest(ship.friends);
  const worlds = worldsAround(scene, ship);
  const bearings = BEARINGS.map((kind: Kind): Point | null => bearingOf(options, kind));
  for (let index = 0, at = start; index < options.length; index++, at += OPTION_WIDTH) {
    const option = options[index];
    if (option.kind !== "manoeuvre") {
      features[at + KINDS.indexOf(option.kind)] = 1;
      describeErrand(scene, option, features, at + ERRAND);
    }
    describeFlight(scene, option, worlds, bearings, features, at + FLIGHT);
    if (foes.length > 0) describeFoes(option, foes, worlds, features, at + FOES);
    describeFriends(option, friends, features, at + FRIENDS);
  }
}

/** The first step of the errand of this kind that the ship is best placed for. */
function bearingOf(options: readonly Option[], kind: Kind): Point | null {
  let first: Option | null = null;
  for (const option of options) {
    if (option.kind !== kind && !(kind === "settle" && option.kind === "dock")) continue;
    if (option.isMatch && kind !== "raid") return option.end;
    first ??= option;
  }
  return first === null || kind === "settle" ? null : first.end;
}

function describeErrand(scene: Scene, option: Option, features: Float32Array, at: number): void {
  const { view, fleetSizes } = scene;
  const { way, objective, kind, ship } = option;
  features[at] = Math.min(way, FAR) / 50;
  features[at + 1] = closeness(way, 10);
  if (kind === "dock" || kind === "undock") features[at + 2] = exposure(scene, ship);
  if (objective === null) return;
  const { world, openings, enemyGap, enemies, friends } = objective;
  features[at + 3] = Number(option.isMatch);
  features[at + 4] = squash(option.nearer);
  features[at + 5] = squash(openings - option.taken);
  features[at + 6] = Number(option.taken >= openings);
  features[at + 7] = world.spots / 3;
  features[at + 8] = world.miners.length / 3;
  features[at + 9] = closeness(enemyGap, 25);
  features[at + 10] = squash(enemies);
  features[at + 11] = squash(friends);
  features[at + 12] = gap(world, { x: view.width / 2, y: view.height / 2 }) / view.height;
  features[at + 13] = closeness(world.turnsToSpawn, 3);
  if (kind === "raid")
    features[at + 14] = fleetSizes[world.owner] / (fleetSizes[world.owner] + fleetSizes[view.me]);
}

function describeFlight(
  scene: Scene,
  { ship, end }: Option,
  worlds: readonly World[],
  bearings: readonly (Point | null)[],
  features: Float32Array,
  at: number,
): void {
  let room = MAX_THRUST;
  for (const world of worlds) room = Math.min(room, gap(end, world) - world.radius);
  features[at] = gap(ship, end) / MAX_THRUST;
  features[at + 1] = 1 - room / MAX_THRUST;
  features[at + 2] = Math.max(1 - edgeRoom(scene, end) / (2 * REACH), 0);
  features[at + 3] = 1 - gap(end, ship.coasting) / MAX_THRUST;
  for (let index = 0; index < bearings.length; index++) {
    const step = bearings[index];
    if (step !== null) features[at + 4 + index] = 1 - gap(end, step) / MAX_THRUST;
  }
}

/** Under three guesses at the foes' moves: that they stand, fly on as before, or charge. */
function describeFoes(
  { ship, end }: Option,
  foes: readonly Craft[],
  worlds: readonly World[],
  features: Float32Array,
  at: number,
): void {
  let target: Craft | null = null;
  let targetGap = FAR;
  let minerGap = FAR;
  let inReach = 0;
  let pressure = 0;
  let standing = 0;
  let coasting = 0;
  let charging = 0;
  let passing = 0;
  let fire = 0;
  let miners = 0;
  let weakest = 1;
  let ramming = 0;
  let headOn = 0;
  let firstCharge = FAR;
  let secondCharge = FAR;
  let firstCoast = FAR;
  for (const foe of foes) {
    const distance = gap(end, foe);
    if (distance < WEAPON_RANGE) weakest = Math.min(weakest, foe.health);
    if (distance < MAX_THRUST && squaredMiss(ship, end, foe, foe) < 1) ramming = 1;
    if (!foe.isFighter) {
      minerGap = Math.min(minerGap, distance);
      if (distance < WEAPON_RANGE) miners++;
      continue;
    }
    if (distance < targetGap) {
      target = foe;
      targetGap = distance;
    }
    if (distance < REACH) inReach++;
    if (distance < WEAPON_RANGE) standing++;
    pressure += Math.max(1 - distance / (REACH + 3), 0) * (1 + foe.health);
    const toCoasting = gap(end, foe.coasting);
    const toCharging = gap(end, foe.charging);
    firstCoast = Math.min(firstCoast, toCoasting);
    secondCharge = Math.min(secondCharge, Math.max(firstCharge, toCharging));
    firstCharge = Math.min(firstCharge, toCharging);
    if (toCoasting < WEAPON_RANGE) coasting++;
    const miss = squaredMiss(ship, end, foe, foe.charging);
    if (foe.targets === 0 && miss < IN_RANGE) passing++;
    if (miss < NEAR_MISS * NEAR_MISS) headOn = 1;
    if (toCharging < WEAPON_RANGE) {
      charging++;
      fire += 1 / Math.max(foe.contacts, 1);
    }
  }
  let spawns = 0;
  for (const world of worlds) {
    if (world.turnsToSpawn === 1 && squaredGap(end, world.spawn) < IN_RANGE)
      spawns += world.owner === ship.owner ? -1 : 1;
  }
  features[at] = Math.max(1 - targetGap / (REACH + MAX_THRUST), 0);
  features[at + 1] = Math.max(1 - minerGap / REACH, 0);
  features[at + 2] = Number(inReach > 0);
  features[at + 3] = squash(inReach);
  features[at + 4] = squash(pressure);
  features[at + 5] = squash(standing);
  features[at + 6] = squash(coasting);
  features[at + 7] = squash(charging);
  features[at + 8] = squash(passing);
  features[at + 9] = Math.min((fire * VOLLEY) / ship.health, 2);
  features[at + 10] = Math.min(miners, 2);
  features[at + 11] = 1 - weakest;
  features[at + 12] = ramming;
  features[at + 13] = spawns;
  features[at + 14] = Math.max(1 - firstCharge / REACH, 0);
  features[at + 15] = Math.max(1 - secondCharge / REACH, 0);
  features[at + 16] = Math.max(1 - firstCoast / REACH, 0);
  features[at + 17] = headOn;
  if (target === null || targetGap > REACH) return;
  features[at + 18] = squash(target.attackers);
  features[at + 19] = squash(target.escorts);
  features[at + 20] = target.health;
}

function describeFriends(
  { ship, end }: Option,
  friends: readonly Craft[],
  features: Float32Array,
  at: number,
): void {
  let beside = 0;
  let joining = 0;
  let charging = 0;
  let coasting = 0;
  let minerGap = FAR;
  let threatened = 0;
  let blocked = 0;
  let huddle = 0;
  let inTheWay = 0;
  for (const friend of friends) {
    const distance = gap(end, friend);
    if (friend.isFighter) {
      beside += Math.max(1 - distance / WEAPON_RANGE, 0);
      joining += Math.max(Math.min((REACH - distance) / WEAPON_RANGE, 1), 0) * (1 + friend.health) * 0.5;
      charging += Math.max(1 - squaredGap(end, friend.charging) / IN_RANGE, 0);
      coasting += Math.max(1 - squaredGap(end, friend.coasting) / IN_RANGE, 0);
      huddle += Math.max(1 - distance / HUDDLE, 0);
      if (distance < MAX_THRUST && squaredMiss(ship, end, friend, friend) < 1.2) inTheWay = 1;
      continue;
    }
    minerGap = Math.min(minerGap, distance);
    if (friend.attackers > 0) threatened += Math.max(1 - distance / MAX_THRUST, 0);
    if (distance < MAX_THRUST && squaredMiss(ship, end, friend, friend) < 1.2) blocked = 1;
  }
  features[at] = squash(beside);
  features[at + 1] = squash(joining);
  features[at + 2] = squash(charging);
  features[at + 3] = squash(coasting);
  features[at + 4] = Math.max(1 - minerGap / REACH, 0);
  features[at + 5] = threatened;
  features[at + 6] = blocked;
  features[at + 7] = squash(huddle);
  features[at + 8] = inTheWay;
}
