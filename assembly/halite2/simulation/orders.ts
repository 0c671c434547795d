// The start of a turn: docking advances, and orders take effect.
import { reserve } from "../../shared/memory";
import { DEGREES, MAX_PLANETS, MAX_SHIPS, MAX_THRUST, SHIP_RADIUS } from "../limits";
import { bodyOf, pairOf, shipOf } from "./boxes";
import { leave } from "./contacts";
import { castOff, hurtShip, WEAPON_DAMAGE } from "./damage";
import {
  ALIVE,
  BEFORE_CONTACTS,
  canFire,
  diedAt,
  FIRST_PLANET,
  isLoose,
  owners,
  PATH_SIZE,
  PATH_VELOCITY_X,
  PATH_VELOCITY_Y,
  PATH_X,
  PATH_Y,
  paths,
} from "./fleet";
import {
  DOCK,
  DOCKED,
  DOCKING,
  HEIGHT,
  MAX_PLAYERS,
  NONE,
  PLANET_ATTACHED,
  PLANET_COUNT,
  PLANET_DOCKED,
  PLANET_HEALTH,
  PLANET_OWNER,
  PLANET_PRODUCTION,
  PLANET_RADIUS,
  PLANET_SPOTS,
  PLANET_X,
  PLANET_Y,
  planetAt,
  SHIP_ID,
  SHIP_OWNER,
  SHIP_PLANET,
  SHIP_PROGRESS,
  SHIP_SIZE,
  SHIP_STATUS,
  SHIP_X,
  SHIP_Y,
  shipAt,
  UNDOCK,
  UNDOCKED,
  UNDOCKING,
  WIDTH,
} from "./state";

const DOCK_TURNS: f64 = 5;
/** Between hulls. */
const DOCK_REACH: f64 = 4;
const MOVES: i32 = (MAX_THRUST + 1) * DEGREES;

/** Two numbers for each move. */
const velocities: StaticArray<f64> = reserve<f64>(2 * MOVES);
for (let angle = 0; angle < DEGREES; angle++) {
  const radians = (f64(angle) * Math.PI) / 180;
  const cosine = JSMath.cos(radians);
  const sine = JSMath.sin(radians);
  for (let thrust = 1; thrust <= MAX_THRUST; thrust++) {
    velocities[2 * (thrust * DEGREES + angle)] = f64(thrust) * cosine;
    velocities[2 * (thrust * DEGREES + angle) + 1] = f64(thrust) * sine;
  }
}

/** Pairs of a planet and a ship that may dock at it. */
const requests: StaticArray<i32> = reserve<i32>(MAX_SHIPS);
/** By planet and player: the ships that ask for a planet which is free. */
const claims: StaticArray<i32> = reserve<i32>(MAX_PLANETS * MAX_PLAYERS);

export function obey(state: StaticArray<f64>, orders: StaticArray<i32>, shipCount: i32): void {
  const width = state[WIDTH];
  const height = state[HEIGHT];
  const planetCount = i32(state[PLANET_COUNT]);
  for (let planet = 0; planet < planetCount; planet++) diedAt[FIRST_PLANET + planet] = i16(ALIVE);
  let requestCount = 0;
  for (let ship = 0, at = shipAt(state, 0); ship < shipCount; ship++, at += SHIP_SIZE) {
    if (state[at + SHIP_PROGRESS] > 0) advanceDocking(state, at);
    const order = orders[i32(state[at + SHIP_ID])];
    const loose = i32(state[at + SHIP_STATUS] < DOCKING);
    if (u32(order) >= u32(MOVES)) {
      if (order > 0) throw new RangeError("an order's thrust is above 7");
      if (order === UNDOCK) undock(state, at);
      else if (canDock(state, at, DOCK - order)) requests[requestCount++] = pairOf(DOCK - order, ship);
    }
    const move = max(order, 0) & -loose;
    const x = state[at + SHIP_X];
    const y = state[at + SHIP_Y];
    const velocityX = velocities[2 * move];
    const velocityY = velocities[2 * move + 1];
    const path = ship * PATH_SIZE;
    paths[path + PATH_X] = x;
    paths[path + PATH_Y] = y;
    paths[path + PATH_VELOCITY_X] = velocityX;
    paths[path + PATH_VELOCITY_Y] = velocityY;
    owners[ship] = u8(i32(state[at + SHIP_OWNER]) & (MAX_PLAYERS - 1));
    isLoose[ship] = u8(loose);
    canFire[ship] = 1;
    diedAt[ship] = i16(ALIVE);
    const endX = x + velocityX;
    const endY = y + velocityY;
    if (endX < 0 || endY < 0 || endX >= width || endY >= height) leave(ship, width, height);
  }
  settle(state, requestCount);
}

function advanceDocking(state: StaticArray<f64>, at: i32): void {
  state[at + SHIP_PROGRESS] -= 1;
  if (state[at + SHIP_PROGRESS] > 0) return;
  if (state[at + SHIP_STATUS] === UNDOCKING) castOff(state, at);
  else if (state[at + SHIP_STATUS] === DOCKING) {
    state[at + SHIP_STATUS] = DOCKED;
    state[planetAt(i32(state[at + SHIP_PLANET])) + PLANET_DOCKED] += 1;
  }
}

function undock(state: StaticArray<f64>, at: i32): void {
  if (state[at + SHIP_STATUS] !== DOCKED) return;
  state[at + SHIP_STATUS] = UNDOCKING;
  state[at + SHIP_PROGRESS] = DOCK_TURNS;
  state[planetAt(i32(state[at + SHIP_PLANET])) + PLANET_DOCKED] -= 1;
}

function canDock(state: StaticArray<f64>, at: i32, planet: i32): bool {
  if (planet >= i32(state[PLANET_COUNT]) || state[at + SHIP_STATUS] !== UNDOCKED) return false;
  const site = planetAt(planet);
  const x = state[at + SHIP_X] - state[site + PLANET_X];
  const y = state[at + SHIP_Y] - state[site + PLANET_Y];
  const reach = DOCK_REACH + state[site + PLANET_RADIUS] + SHIP_RADIUS;
  return state[site + PLANET_HEALTH] > 0 && Math.sqrt(x * x + y * y) <= reach;
}

/** The engine's hash table decides who gets the last spots. It usually has the newest ship first. */
function settle(state: StaticArray<f64>, requestCount: i32): void {
  for (let request = 0; request < requestCount; request++) {
    for (let player = 0; player < MAX_PLAYERS; player++)
      claims[bodyOf(requests[request]) * MAX_PLAYERS + player] = 0;
  }
  for (let request = 0; request < requestCount; request++) {
    const planet = bodyOf(requests[request]);
    if (state[planetAt(planet) + PLANET_OWNER] !== NONE) continue;
    state[planetAt(planet) + PLANET_PRODUCTION] = 0;
    claims[planet * MAX_PLAYERS + i32(owners[shipOf(requests[request])])]++;
  }
  for (let request = requestCount - 1; request >= 0; request--) {
    const planet = bodyOf(requests[request]);
    const ship = shipOf(requests[request]);
    const damage = contentionDamage(planet, owners[ship]);
    if (damage === 0) admit(state, ship, planet);
    else {
      canFire[ship] = 0;
      hurtShip(state, shipAt(state, ship), ship, Math.trunc(damage), BEFORE_CONTACTS);
    }
  }
}

/** Every claimant of a free planet shares a volley among all rival claimants, however far away. */
function contentionDamage(planet: i32, victim: i32): f64 {
  const first = planet * MAX_PLAYERS;
  let total = 0;
  for (let player = 0; player < MAX_PLAYERS; player++) total += claims[first + player];
  let damage: f64 = 0;
  for (let player = MAX_PLAYERS - 1; player >= 0; player--) {
    const shooters = player === victim ? 0 : claims[first + player];
    for (let shooter = 0; shooter < shooters; shooter++) damage += WEAPON_DAMAGE / f64(total - shooters);
  }
  return damage;
}

function admit(state: StaticArray<f64>, ship: i32, planet: i32): void {
  const at = shipAt(state, ship);
  const site = planetAt(planet);
  const owner = state[site + PLANET_OWNER];
  if (owner !== NONE && owner !== state[at + SHIP_OWNER]) return;
  if (state[site + PLANET_ATTACHED] >= state[site + PLANET_SPOTS]) return;
  state[site + PLANET_OWNER] = state[at + SHIP_OWNER];
  state[site + PLANET_ATTACHED] += 1;
  state[at + SHIP_STATUS] = DOCKING;
  state[at + SHIP_PLANET] = f64(planet);
  state[at + SHIP_PROGRESS] = DOCK_TURNS;
  isLoose[ship] = 0;
}
