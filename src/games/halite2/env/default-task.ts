import { DEGREES } from "#wasm/halite2";
import { GROUPS, NEIGHBOURS_SIZE } from "#wasm/halite2/env";
import * as at from "#wasm/halite2/simulation";
import type { Choices, Labels, Rows } from "../../../core/task.js";
import { gainInLead, leadOf, type Progress } from "../../../runtime/task.js";
import { MAX_HEALTH, MAX_THRUST } from "../sdk/constants.js";
import { defineTask, type Halite2Task, type View } from "./controls.js";
import { Helm } from "./helm.js";
import { kernelsOf } from "./kernels.js";

const MAX_UNITS = 256;

// The first six actions each have a target: two planets, and then the nearest ship of each group.
const SETTLE = 0;
const SETTLE_SECOND = 1;
const RAID = 2;
const ATTACK = 3;
const TARGETS = 6;
const RETREAT = 6;
const STAY = 7;

const DOCKED_ENEMIES = 0;
const DOCKED_FRIENDS = 2;
const LOOSE_FRIENDS = 3;

/** By action, how far short of a ship to stop. */
const GAPS: readonly number[] = [0, 0, 3, 3, 2, 1.5];
/** Ships this near can meet in the next turn or two. */
const NEAR = 14;
const CROWD = 6;
const HALF_CLOSE = 20;
/** In degrees. A ship that is further off course than this for every action gets no label. */
const MAX_DEVIATION = 35;

interface Memory extends Progress {
  /** For each row and each target: a planet's id, a ship's record, or -1. */
  readonly targets: Int32Array;
}

function freeSpots(planets: Float64Array, planet: number): number {
  return planets[planet + at.PLANET_SPOTS] - planets[planet + at.PLANET_ATTACHED];
}

/** The records of the planets at which we could dock. */
function openPlanets({ flat: { planets }, me }: View): number[] {
  const open: number[] = [];
  for (let planet = 0; planet < planets.length; planet += at.PLANET_SIZE) {
    const owner = planets[planet + at.PLANET_OWNER];
    const isOurs = owner === me || owner === at.NONE;
    if (isOurs && planets[planet + at.PLANET_HEALTH] > 0 && freeSpots(planets, planet) > 0) open.push(planet);
  }
  return open;
}

function distanceTo(x: number, y: number, otherX: number, otherY: number): number {
  return Math.sqrt((otherX - x) * (otherX - x) + (otherY - y) * (otherY - y));
}

function gapTo(planets: Float64Array, planet: number, x: number, y: number): number {
  const distance = distanceTo(x, y, planets[planet + at.PLANET_X], planets[planet + at.PLANET_Y]);
  return distance - planets[planet + at.PLANET_RADIUS];
}

/** Writes the ids of the two nearest of the open planets, or -1. */
function findPlanets(
  planets: Float64Array,
  open: readonly number[],
  x: number,
  y: number,
  targets: Int32Array,
  first: number,
): void {
  let least = Number.POSITIVE_INFINITY;
  let second = Number.POSITIVE_INFINITY;
  targets[first + SETTLE] = targets[first + SETTLE_SECOND] = -1;
  for (let index = 0; index < open.length; index++) {
    const gap = gapTo(planets, open[index], x, y);
    if (gap >= second) continue;
    const isNearest = gap < least;
    if (isNearest) targets[first + SETTLE_SECOND] = targets[first + SETTLE];
    targets[first + (isNearest ? SETTLE : SETTLE_SECOND)] = open[index] / at.PLANET_SIZE;
    second = isNearest ? least : gap;
    if (isNearest) least = gap;
  }
}

function maskOf(targets: Int32Array, first: number): number {
  let mask = 1 << STAY;
  for (let action = 0; action < TARGETS; action++) if (targets[first + action] >= 0) mask |= 1 << action;
  return targets[first + ATTACK] < 0 ? mask : mask | (1 << RETREAT);
}

function observe(view: View, rows: Rows, { targets }: Memory): void {
  const { ships, planets, shipCount, numbers } = view.flat;
  const { features } = rows;
  const open = openPlanets(view);
  const { groupSizes, lists } = kernelsOf(view).survey(view, MAX_UNITS, NEAR);
  const friends = groupSizes[DOCKED_FRIENDS] + groupSizes[LOOSE_FRIENDS];
  for (let list = 0, first = 0; list < lists.length; list += NEIGHBOURS_SIZE, first += TARGETS) {
    const ship = lists[list];
    const x = ships[ship + at.SHIP_X];
    const y = ships[ship + at.SHIP_Y];
    findPlanets(planets, open, x, y, targets, first);
    for (let group = 0; group < GROUPS; group++) targets[first + RAID + group] = lists[list + 1 + group];
    let column = rows.add(ship, maskOf(targets, first));
    for (let action = 0; action < TARGETS; action++, column += 2) {
      const target = targets[first + action];
      if (target < 0) continue;
      if (action < RAID) {
        features[column] = closeness(gapTo(planets, target * at.PLANET_SIZE, x, y));
        features[column + 1] = freeSpots(planets, target * at.PLANET_SIZE) / CROWD;
      } else {
        features[column] = closeness(distanceTo(x, y, ships[target + at.SHIP_X], ships[target + at.SHIP_Y]));
        features[column + 1] = ships[target + at.SHIP_HEALTH] / MAX_HEALTH;
      }
    }
    for (let group = 0; group < GROUPS; group++)
      features[column++] = Math.min(CROWD, lists[list + 1 + GROUPS + group]) / CROWD;
    features[column++] = ships[ship + at.SHIP_HEALTH] / MAX_HEALTH;
    features[column++] = friends / shipCount;
    features[column++] = groupSizes[DOCKED_FRIENDS] / friends;
    features[column++] = groupSizes[DOCKED_ENEMIES] / (shipCount - friends || 1);
    features[column] = view.number / numbers[at.LAST_TURN];
  }
}

function closeness(gap: number): number {
  return HALF_CLOSE / (HALF_CLOSE + gap);
}

function act(view: View, { units, actions }: Choices, orders: Int32Array, { targets }: Memory): void {
  const { ships } = view.flat;
  const helm = new Helm(view, orders);
  for (let row = 0; row < units.length; row++) {
    const ship = units[row];
    const action = actions[row];
    if (action === STAY) continue;
    const target = targets[row * TARGETS + (action === RETREAT ? ATTACK : action)];
    if (action < RAID) helm.dockAt(ship, target);
    else if (action === RETREAT) retreat(helm, ships, ship, target);
    else helm.moveTo(ship, ships[target + at.SHIP_X], ships[target + at.SHIP_Y], GAPS[action]);
  }
  helm.steer();
}

function retreat(helm: Helm, ships: Float64Array, ship: number, enemy: number): void {
  // Enemies are more than 1 apart, so this point is more than a full move away.
  const away = (axis: number): number =>
    ships[ship + axis] + MAX_THRUST * (ships[ship + axis] - ships[enemy + axis]);
  helm.moveTo(ship, away(at.SHIP_X), away(at.SHIP_Y));
}

function label(view: View, { units, actions }: Labels, orders: Int32Array, { targets }: Memory): void {
  for (let row = 0; row < units.length; row++) {
    const order = orders[view.flat.ships[units[row] + at.SHIP_ID]];
    const own = targets.subarray(row * TARGETS, (row + 1) * TARGETS);
    if (order <= at.DOCK) actions[row] = own.subarray(0, RAID).indexOf(at.DOCK - order);
    else actions[row] = order < DEGREES ? STAY : actionAlong(view, units[row], own, order % DEGREES);
  }
}

/** The action whose course lies nearest to this angle, or -1. */
function actionAlong(
  { flat: { ships, planets } }: View,
  ship: number,
  targets: Int32Array,
  angle: number,
): number {
  let best = -1;
  let least = MAX_DEVIATION;
  for (let action = 0; action <= RETREAT; action++) {
    const target = targets[action === RETREAT ? ATTACK : action];
    if (target < 0) continue;
    const x = action < RAID ? planets[target * at.PLANET_SIZE + at.PLANET_X] : ships[target + at.SHIP_X];
    const y = action < RAID ? planets[target * at.PLANET_SIZE + at.PLANET_Y] : ships[target + at.SHIP_Y];
    const bearing = (Math.atan2(y - ships[ship + at.SHIP_Y], x - ships[ship + at.SHIP_X]) * 180) / Math.PI;
    const turned = Math.abs(bearing + (action === RETREAT ? 180 : 0) - angle) % DEGREES;
    const deviation = Math.min(turned, DEGREES - turned);
    if (deviation >= least) continue;
    best = action;
    least = deviation;
  }
  return best;
}

function leadInHealth({ flat: { ships, shipCount }, me, playerCount }: View): number {
  const healths = new Array<number>(playerCount).fill(0);
  for (let ship = 0; ship < shipCount * at.SHIP_SIZE; ship += at.SHIP_SIZE) {
    healths[ships[ship + at.SHIP_OWNER] | 0] += ships[ship + at.SHIP_HEALTH];
  }
  return leadOf(healths, me);
}

export const defaultTask: Halite2Task<Memory> = defineTask<Memory>({
  features: { name: "halite2-nearest", width: 2 * TARGETS + GROUPS + 5 },
  actions: { name: "halite2-errands", count: STAY + 1 },
  maxUnits: MAX_UNITS,
  setup: (): Memory => ({ lead: 0, targets: new Int32Array(MAX_UNITS * TARGETS) }),
  observe,
  act,
  label,
  reward: (view, outcome, memory) => gainInLead(memory, outcome ?? leadInHealth(view)),
});
