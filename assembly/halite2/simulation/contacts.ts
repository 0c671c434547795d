// Finds all that would happen in a turn if nothing died, and files it by tick, so that nothing needs sorting.
import { fillBytes, reserve } from "../../shared/memory";
import { SHIP_RADIUS } from "../limits";
import { BATCH, bodyOf, findNearPoint, findNearShip, foundAt, foundBits, pairOf, shipOf } from "./boxes";
import {
  FIRST_PLANET,
  owners,
  PATH_SIZE,
  PATH_VELOCITY_X,
  PATH_VELOCITY_Y,
  PATH_X,
  PATH_Y,
  paths,
  TICKS,
} from "./fleet";
import { PLANET_COUNT, PLANET_HEALTH, PLANET_RADIUS, PLANET_X, PLANET_Y, planetAt } from "./state";

export const MAX_EVENTS = 1_048_576;
/** Between centres. */
const WEAPON_RANGE: f64 = 6;
/** Squared, for friends and for enemies, with room for rounding. */
const ROUGH_RANGES: StaticArray<f64> = [1.000001, 36.000001];

/** A pair of bodies that crash, or its complement for two in range. A ship that leaves the map is paired with itself. */
export const events: StaticArray<i32> = reserve<i32>(MAX_EVENTS);
/** The next event of the same tick, or -1. */
export const nextEvent: StaticArray<i32> = reserve<i32>(MAX_EVENTS);
export const firstEvent: StaticArray<i32> = reserve<i32>(TICKS + 1);
/** A bit for each tick that has events, and above those a bit for each word that has any. */
export const TICK_WORDS = 313;
export const TOP_WORDS = 10;
export const busyTicks: StaticArray<i32> = reserve<i32>(TICK_WORDS + TOP_WORDS);
let eventCount = 0;

const likelyPairs: StaticArray<i32> = reserve<i32>(64 * BATCH);

export function clearEvents(): void {
  eventCount = 0;
  fillBytes(busyTicks, TICK_WORDS + TOP_WORDS, 0);
}

export function findContacts(state: StaticArray<f64>, shipCount: i32): void {
  let found = 0;
  for (let place = 1; place < shipCount; place++) {
    found = inline.always(findNearShip(place, found));
    if (found < BATCH) continue;
    meetShips(found);
    found = 0;
  }
  meetShips(found);
  found = 0;
  const planetCount = i32(state[PLANET_COUNT]);
  for (let planet = 0; planet < planetCount; planet++) {
    const at = planetAt(planet);
    if (state[at + PLANET_HEALTH] === 0) continue;
    const radius = state[at + PLANET_RADIUS];
    found = findNearPoint(
      FIRST_PLANET + planet,
      state[at + PLANET_X],
      state[at + PLANET_Y],
      radius,
      true,
      found,
    );
    if (found < BATCH) continue;
    meetPlanets(state, found);
    found = 0;
  }
  meetPlanets(state, found);
}

/** Takes the next pair out of the found words. A word that this empties is to be passed. */
function takePair(word: i32): i32 {
  const bits = foundBits[word];
  foundBits[word] = bits & (bits - 1);
  return inline.always(foundAt(word, bits));
}

function meetShips(found: i32): void {
  let likely = 0;
  for (let word = 0; word < found; word += i32(foundBits[word] === 0)) {
    const pair = inline.always(takePair(word));
    const ours = bodyOf(pair) * PATH_SIZE;
    const theirs = shipOf(pair) * PATH_SIZE;
    likelyPairs[likely] = pair;
    likely += inline.always(
      mayTouch(
        paths[theirs + PATH_X] - paths[ours + PATH_X],
        paths[theirs + PATH_Y] - paths[ours + PATH_Y],
        paths[ours + PATH_VELOCITY_X] - paths[theirs + PATH_VELOCITY_X],
        paths[ours + PATH_VELOCITY_Y] - paths[theirs + PATH_VELOCITY_Y],
        ROUGH_RANGES[i32(owners[bodyOf(pair)] !== owners[shipOf(pair)])],
      ),
    );
  }
  for (let index = 0; index < likely; index++) {
    const pair = likelyPairs[index];
    const ours = bodyOf(pair) * PATH_SIZE;
    const theirs = shipOf(pair) * PATH_SIZE;
    const x = paths[theirs + PATH_X] - paths[ours + PATH_X];
    const y = paths[theirs + PATH_Y] - paths[ours + PATH_Y];
    const closingX = paths[ours + PATH_VELOCITY_X] - paths[theirs + PATH_VELOCITY_X];
    const closingY = paths[ours + PATH_VELOCITY_Y] - paths[theirs + PATH_VELOCITY_Y];
    if (owners[bodyOf(pair)] !== owners[shipOf(pair)]) touch(~pair, x, y, closingX, closingY, WEAPON_RANGE);
    if (inline.always(mayTouch(x, y, closingX, closingY, ROUGH_RANGES[0]))) {
      touch(pair, x, y, closingX, closingY, 2 * SHIP_RADIUS);
    }
  }
}

function meetPlanets(state: StaticArray<f64>, found: i32): void {
  for (let word = 0; word < found; word += i32(foundBits[word] === 0)) {
    const pair = inline.always(takePair(word));
    const at = planetAt(bodyOf(pair) - FIRST_PLANET);
    const path = shipOf(pair) * PATH_SIZE;
    const x = state[at + PLANET_X] - paths[path + PATH_X];
    const y = state[at + PLANET_Y] - paths[path + PATH_Y];
    const velocityX = paths[path + PATH_VELOCITY_X];
    const velocityY = paths[path + PATH_VELOCITY_Y];
    const reach = SHIP_RADIUS + state[at + PLANET_RADIUS];
    if (inline.always(mayTouch(x, y, velocityX, velocityY, reach * reach * ROUGH_RANGES[0]))) {
      touch(pair, x, y, velocityX, velocityY, reach);
    }
  }
}

/** 1 if a body at `x`, `y` is in range at the start, at the end, or where it is nearest. It has no branch. */
function mayTouch(x: f64, y: f64, closingX: f64, closingY: f64, rangeSquared: f64): i32 {
  const outside = x * x + y * y - rangeSquared;
  const approach = x * closingX + y * closingY;
  const speedSquared = closingX * closingX + closingY * closingY;
  const passes =
    i32(approach > 0) & i32(approach < speedSquared) & i32(approach * approach >= speedSquared * outside);
  return i32(outside <= 0) | i32(outside + speedSquared <= approach + approach) | passes;
}

function touch(event: i32, x: f64, y: f64, closingX: f64, closingY: f64, range: f64): void {
  const outside = x * x + y * y - range * range;
  let time: f64 = 0;
  if (outside > 0) {
    const approach = x * closingX + y * closingY;
    const speedSquared = closingX * closingX + closingY * closingY;
    const discriminant = approach * approach - speedSquared * outside;
    if (approach <= 0 || discriminant < 0) return;
    time = (approach - Math.sqrt(discriminant)) / speedSquared;
  }
  if (time <= 1) inline.always(file(event, time));
}

/** For a ship whose move ends off the map. */
export function leave(ship: i32, width: f64, height: f64): void {
  const path = ship * PATH_SIZE;
  const acrossX = crossing(paths[path + PATH_X], paths[path + PATH_VELOCITY_X], width);
  const acrossY = crossing(paths[path + PATH_Y], paths[path + PATH_VELOCITY_Y], height);
  file(pairOf(ship, ship), min(acrossX, acrossY));
}

/** The engine counts an edge that the ship starts on, even if it flies away from it. */
function crossing(start: f64, velocity: f64, length: f64): f64 {
  if (velocity === 0) return 1;
  const time = (velocity < 0 || start === 0 ? -start : length - start) / velocity;
  return time >= 0 && time < 1 ? time : 1;
}

function file(event: i32, time: f64): void {
  if (eventCount === MAX_EVENTS) throw new RangeError("a simulated turn may have at most 1048576 contacts");
  const tick = max(i32(time * f64(TICKS) + 0.5), 0);
  const busy = busyTicks[tick >> 5];
  events[eventCount] = event;
  nextEvent[eventCount] = firstEvent[tick] | (((busy >> (tick & 31)) & 1) - 1);
  firstEvent[tick] = eventCount++;
  busyTicks[tick >> 5] = busy | (1 << (tick & 31));
  busyTicks[TICK_WORDS + (tick >> 10)] |= 1 << ((tick >> 5) & 31);
}
