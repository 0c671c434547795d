// Plays a turn's contacts in order of time.
import { fillBytes, reserve } from "../../shared/memory";
import { MAX_SHIPS, SHIP_RADIUS } from "../limits";
import { bodyOf, pairOf, shipOf } from "./boxes";
import { busyTicks, events, firstEvent, MAX_EVENTS, nextEvent, TICK_WORDS, TOP_WORDS } from "./contacts";
import { ALIVE, canFire, diedAt, FIRST_PLANET, isLoose, owners } from "./fleet";
import {
  DOCKED,
  NONE,
  PLANET_ATTACHED,
  PLANET_COUNT,
  PLANET_DOCKED,
  PLANET_HEALTH,
  PLANET_OWNER,
  PLANET_RADIUS,
  PLANET_X,
  PLANET_Y,
  PLAYER_DEALT,
  planetAt,
  playerAt,
  SHIP_COUNT,
  SHIP_HEALTH,
  SHIP_PLANET,
  SHIP_PROGRESS,
  SHIP_SIZE,
  SHIP_STATUS,
  SHIP_X,
  SHIP_Y,
  shipAt,
  UNDOCKED,
} from "./state";

export const WEAPON_DAMAGE: f64 = 64;
const FATAL_DAMAGE: f64 = 65_535;
const BLAST_AT_RIM: f64 = 127.5;
const BLAST_AT_CRUST: f64 = 1275;
const LEAST_BLAST_DEPTH: f64 = 4;

/** Of one tick: pairs of a shooter and a target, each shooter's number of targets, and each target's damage. */
const shots: StaticArray<i32> = reserve<i32>(2 * MAX_EVENTS + 1);
const targetCounts: StaticArray<i32> = reserve<i32>(MAX_SHIPS);
const pending: StaticArray<f64> = reserve<f64>(MAX_SHIPS);

export function resolveContacts(state: StaticArray<f64>, shipCount: i32): void {
  fillBytes(targetCounts, shipCount, 0);
  const ships = shipAt(state, 0);
  for (let top = 0; top < TOP_WORDS; top++) {
    for (let words = busyTicks[TICK_WORDS + top]; words !== 0; words &= words - 1) {
      const word = 32 * top + ctz(words);
      for (let ticks = busyTicks[word]; ticks !== 0; ticks &= ticks - 1) {
        resolveTick(state, ships, 32 * word + ctz(ticks));
      }
    }
  }
}

/** A ship that has taken aim fires, even if it dies in the same tick. */
function resolveTick(state: StaticArray<f64>, ships: i32, tick: i32): void {
  let shotCount = 0;
  for (let event = firstEvent[tick]; event >= 0; event = nextEvent[event]) {
    const pair = events[event];
    if (pair >= 0) {
      crash(state, shipOf(pair), bodyOf(pair), tick);
      continue;
    }
    shotCount = inline.always(aim(shipOf(~pair), bodyOf(~pair), tick, shotCount));
    shotCount = inline.always(aim(bodyOf(~pair), shipOf(~pair), tick, shotCount));
  }
  for (let shot = 0; shot < shotCount; shot++) {
    const shooter = bodyOf(shots[shot]);
    pending[shipOf(shots[shot])] += WEAPON_DAMAGE / f64(targetCounts[shooter]);
  }
  for (let shot = 0; shot < shotCount; shot++) {
    const shooter = bodyOf(shots[shot]);
    const target = shipOf(shots[shot]);
    state[playerAt(owners[shooter]) + PLAYER_DEALT] += WEAPON_DAMAGE * f64(targetCounts[shooter] > 0);
    targetCounts[shooter] = 0;
    canFire[shooter] = 0;
    inline.always(hurtShip(state, ships + target * SHIP_SIZE, target, Math.trunc(pending[target]), tick));
    pending[target] = 0;
  }
}

function aim(shooter: i32, target: i32, tick: i32, shotCount: i32): i32 {
  const fires = i32(canFire[shooter]) & i32(isLoose[shooter]) & i32(i32(diedAt[target]) >= tick);
  shots[shotCount] = pairOf(shooter, target);
  targetCounts[shooter] += fires;
  pending[target] = 0;
  return shotCount + fires;
}

function crash(state: StaticArray<f64>, ship: i32, other: i32, tick: i32): void {
  if (i32(diedAt[ship]) < tick || i32(diedAt[other]) < tick) return;
  const at = shipAt(state, ship);
  const health = state[at + SHIP_HEALTH];
  const credit = playerAt(owners[ship]) + PLAYER_DEALT;
  hurtShip(state, at, ship, FATAL_DAMAGE, tick);
  if (other >= FIRST_PLANET) {
    const planet = planetAt(other - FIRST_PLANET);
    const owner = i32(state[planet + PLANET_OWNER]);
    if (owner !== NONE && owner !== i32(owners[ship]))
      state[credit] += min(health, state[planet + PLANET_HEALTH]);
    hurtPlanet(state, other - FIRST_PLANET, health, tick);
    return;
  }
  if (owners[other] !== owners[ship]) {
    state[credit] += state[shipAt(state, other) + SHIP_HEALTH];
    state[playerAt(owners[other]) + PLAYER_DEALT] += health;
  }
  hurtShip(state, shipAt(state, other), other, FATAL_DAMAGE, tick);
}

export function hurtShip(state: StaticArray<f64>, at: i32, ship: i32, damage: f64, tick: i32): void {
  if (damage < state[at + SHIP_HEALTH]) state[at + SHIP_HEALTH] -= damage;
  else if (i32(diedAt[ship]) === ALIVE) {
    state[at + SHIP_HEALTH] = 0;
    diedAt[ship] = i16(tick);
    canFire[ship] = 0;
    if (!isLoose[ship]) castOff(state, at);
  }
}

/** Takes a ship off its planet, which is free once it has none. */
export function castOff(state: StaticArray<f64>, at: i32): void {
  const planet = planetAt(i32(state[at + SHIP_PLANET]));
  if (state[at + SHIP_STATUS] === DOCKED) state[planet + PLANET_DOCKED] -= 1;
  state[planet + PLANET_ATTACHED] -= 1;
  if (state[planet + PLANET_ATTACHED] === 0) state[planet + PLANET_OWNER] = NONE;
  state[at + SHIP_STATUS] = UNDOCKED;
  state[at + SHIP_PLANET] = NONE;
  state[at + SHIP_PROGRESS] = 0;
}

/** A blast catches ships where they began the turn. */
function hurtPlanet(state: StaticArray<f64>, planet: i32, damage: f64, tick: i32): void {
  const at = planetAt(planet);
  if (state[at + PLANET_HEALTH] === 0 || damage === 0) return;
  state[at + PLANET_HEALTH] = max(state[at + PLANET_HEALTH] - damage, 0);
  if (state[at + PLANET_HEALTH] > 0) return;
  diedAt[FIRST_PLANET + planet] = i16(tick);
  state[at + PLANET_OWNER] = NONE;
  for (let other = 0; other < i32(state[PLANET_COUNT]); other++) {
    const site = planetAt(other);
    const blow = blast(
      state,
      at,
      state[site + PLANET_X],
      state[site + PLANET_Y],
      state[site + PLANET_RADIUS],
    );
    hurtPlanet(state, other, blow, tick);
  }
  for (let ship = 0; ship < i32(state[SHIP_COUNT]); ship++) {
    const hull = shipAt(state, ship);
    if (state[hull + SHIP_PLANET] === f64(planet)) {
      castOff(state, hull);
      isLoose[ship] = 1;
    }
    hurtShip(
      state,
      hull,
      ship,
      blast(state, at, state[hull + SHIP_X], state[hull + SHIP_Y], SHIP_RADIUS),
      tick,
    );
  }
}

function blast(state: StaticArray<f64>, planet: i32, x: f64, y: f64, bodyRadius: f64): f64 {
  const radius = state[planet + PLANET_RADIUS];
  const depth = max(radius, LEAST_BLAST_DEPTH);
  const awayX = x - state[planet + PLANET_X];
  const awayY = y - state[planet + PLANET_Y];
  const squared = awayX * awayX + awayY * awayY;
  const reach = radius + depth + bodyRadius;
  if (squared > reach * reach) return 0;
  const toHull = Math.sqrt(squared) - bodyRadius;
  if (toHull < radius) return FATAL_DAMAGE;
  return Math.trunc(BLAST_AT_RIM + (1 - (toHull - radius) / depth) * (BLAST_AT_CRUST - BLAST_AT_RIM));
}
