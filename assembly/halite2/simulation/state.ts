// A state is one array of doubles: a header, four players, the planets by id, and the living ships by rising id.

/** The turn about to be played. */
export const TURN = 0;
export const IS_OVER = 1;
export const SHIP_COUNT = 2;
export const NEXT_SHIP_ID = 3;
/** The fields from here to the players never change. */
export const WIDTH = 4;
export const HEIGHT = 5;
export const LAST_TURN = 6;
export const PLAYER_COUNT = 7;
/** One more than the highest id. A destroyed planet keeps its place, with no health. */
export const PLANET_COUNT = 8;
export const SHIP_CAPACITY = 9;
/** 1 for a scene in which only one player has ships. */
export const IS_SOLO = 10;
/** Tells the states of one simulation from those of another. */
export const MAP_HASH = 11;

export const MAX_PLAYERS = 4;
export const PLAYERS = 12;
export const PLAYER_BUILT = 0;
export const PLAYER_DEALT = 1;
/** The last turn after which it was still in the game. */
export const PLAYER_LASTED = 2;
export const PLAYER_SIZE = 3;

export const PLANETS: i32 = PLAYERS + MAX_PLAYERS * PLAYER_SIZE;
export const PLANET_X = 0;
export const PLANET_Y = 1;
export const PLANET_RADIUS = 2;
export const PLANET_HEALTH = 3;
export const PLANET_OWNER = 4;
export const PLANET_SPOTS = 5;
/** How many ships hold a spot, and how many of those are fully docked. */
export const PLANET_ATTACHED = 6;
export const PLANET_DOCKED = 7;
export const PLANET_PRODUCTION = 8;
export const PLANET_SIZE = 9;

export const SHIP_X = 0;
export const SHIP_Y = 1;
export const SHIP_ID = 2;
export const SHIP_OWNER = 3;
export const SHIP_HEALTH = 4;
export const SHIP_STATUS = 5;
export const SHIP_PLANET = 6;
export const SHIP_PROGRESS = 7;
export const SHIP_SIZE = 8;
/** The room for ships comes in blocks of this many, and only the blocks in use need to be copied. */
export const SHIP_BLOCK = 16;

/** In place of an owner or a planet. */
export const NONE = -1;
export const UNDOCKED = 0;
export const DOCKING = 1;
export const DOCKED = 2;
export const UNDOCKING = 3;

/** Orders are listed by ship id. A positive one is `thrust * 360 + angle`, and 0 is none. */
export const UNDOCK = -1;
/** Less the planet's id. */
export const DOCK = -2;
export const MAX_SHIP_IDS = 1_048_576;

export function playerAt(player: i32): i32 {
  return PLAYERS + player * PLAYER_SIZE;
}

export function planetAt(planet: i32): i32 {
  return PLANETS + planet * PLANET_SIZE;
}

/** Where the ship in this place of the list begins. */
export function shipAt(state: StaticArray<f64>, ship: i32): i32 {
  return planetAt(i32(state[PLANET_COUNT])) + ship * SHIP_SIZE;
}
