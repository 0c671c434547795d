import { copy } from "../../shared/memory";
import { indexBoxes } from "./boxes";
import { clearEvents, findContacts } from "./contacts";
import { resolveContacts } from "./damage";
import { PATH_SIZE, PATH_VELOCITY_X, PATH_VELOCITY_Y, paths } from "./fleet";
import { obey } from "./orders";
import { produce } from "./production";
import {
  HEIGHT,
  IS_OVER,
  IS_SOLO,
  LAST_TURN,
  NONE,
  PLANET_COUNT,
  PLANET_DOCKED,
  PLANET_HEALTH,
  PLANET_OWNER,
  PLAYER_COUNT,
  PLAYER_LASTED,
  planetAt,
  playerAt,
  SHIP_BLOCK,
  SHIP_COUNT,
  SHIP_HEALTH,
  SHIP_OWNER,
  SHIP_SIZE,
  SHIP_X,
  SHIP_Y,
  shipAt,
  TURN,
  WIDTH,
} from "./state";

/** Plays one turn in place, given an order for each ship id. */
export function step(state: StaticArray<f64>, orders: StaticArray<i32>): void {
  const shipCount = i32(state[SHIP_COUNT]);
  clearEvents();
  obey(state, orders, shipCount);
  indexBoxes(shipCount, max(state[WIDTH], state[HEIGHT]));
  findContacts(state, shipCount);
  resolveContacts(state, shipCount);
  for (let ship = 0, at = shipAt(state, 0); ship < shipCount; ship++, at += SHIP_SIZE) {
    state[at + SHIP_X] += paths[ship * PATH_SIZE + PATH_VELOCITY_X];
    state[at + SHIP_Y] += paths[ship * PATH_SIZE + PATH_VELOCITY_Y];
  }
  produce(state, shipCount);
  judge(state, clearWrecks(state));
}

/** Closes the list up, and leaves zeros to the end of its block. Returns a bit for each player that has a ship. */
function clearWrecks(state: StaticArray<f64>): i32 {
  const listed = i32(state[SHIP_COUNT]);
  const first = shipAt(state, 0);
  const end = first + listed * SHIP_SIZE;
  let players = 0;
  let kept = first;
  for (let at = first; at < end; at += SHIP_SIZE) {
    const run = at;
    for (; at < end && state[at + SHIP_HEALTH] > 0; at += SHIP_SIZE)
      players |= 1 << i32(state[at + SHIP_OWNER]);
    if (kept < run) copy(state, kept, state, run, at - run);
    kept += at - run;
  }
  const blockEnd = first + ((listed + SHIP_BLOCK - 1) & -SHIP_BLOCK) * SHIP_SIZE;
  for (let at = kept; at < blockEnd; at++) state[at] = 0;
  state[SHIP_COUNT] = f64((kept - first) / SHIP_SIZE);
  return players;
}

function judge(state: StaticArray<f64>, playersWithShips: i32): void {
  const isSolo = state[IS_SOLO] !== 0;
  const conqueror = isSolo ? NONE : conquerorOf(state);
  const playersIn = conqueror === NONE ? playersWithShips : 1 << conqueror;
  for (let rest = playersIn; rest !== 0; rest &= rest - 1)
    state[playerAt(ctz(rest)) + PLAYER_LASTED] = state[TURN];
  state[IS_OVER] = f64(state[TURN] >= state[LAST_TURN] || popcnt(playersIn) < (isSolo ? 1 : 2));
  state[TURN] += 1;
}

/** Who is docked on every living planet. Once all are destroyed that is everybody, and the engine takes the last. */
function conquerorOf(state: StaticArray<f64>): i32 {
  const planetCount = i32(state[PLANET_COUNT]);
  let conqueror = NONE;
  for (let planet = 0; planet < planetCount; planet++) {
    const at = planetAt(planet);
    if (state[at + PLANET_HEALTH] === 0) continue;
    const owner = i32(state[at + PLANET_OWNER]);
    if (state[at + PLANET_DOCKED] === 0 || (conqueror !== NONE && conqueror !== owner)) return NONE;
    conqueror = owner;
  }
  return conqueror === NONE && planetCount > 0 ? i32(state[PLAYER_COUNT]) - 1 : conqueror;
}
