// A state is one array of bytes: a header of little-endian 32-bit words, then the owners, the strengths and the
// productions, each row-major.
import { addressOf } from "../../shared/memory";

export const MAX_PLAYERS: i32 = 6;

// The header's words.
export const WIDTH: i32 = 0;
export const HEIGHT: i32 = 1;
export const PLAYER_COUNT: i32 = 2;
/** Tells one map's states from another's. */
export const MAP_HASH: i32 = 3;
export const TURN_LIMIT: i32 = 4;
export const TURNS_PLAYED: i32 = 5;
export const IS_OVER: i32 = 6;
// Each of these starts a run of words by seat, which is the player's id less 1.
export const TERRITORIES: i32 = 8;
export const TERRITORY_SUMS: i32 = TERRITORIES + MAX_PLAYERS;
/** The turn in which the player was beaten or ejected, or `ALIVE`. */
export const DEATH_TURNS: i32 = TERRITORY_SUMS + MAX_PLAYERS;
export const ALIVE: i32 = -1;

export const HEADER_BYTES: i32 = 128;

export function wordOf(state: StaticArray<u8>, word: i32): i32 {
  const at = 4 * word;
  if (ASC_FEATURE_SIMD) return load<i32>(addressOf<u8>(state, at));
  return (
    <i32>state[at] | ((<i32>state[at + 1]) << 8) | ((<i32>state[at + 2]) << 16) | ((<i32>state[at + 3]) << 24)
  );
}

export function setWord(state: StaticArray<u8>, word: i32, value: i32): void {
  for (let byte = 0; byte < 4; byte++) state[4 * word + byte] = <u8>(value >> (8 * byte));
}

export function areaOf(state: StaticArray<u8>): i32 {
  return wordOf(state, WIDTH) * wordOf(state, HEIGHT);
}

// Where each layer starts.
export const OWNERS: i32 = HEADER_BYTES;

export function strengthsOf(state: StaticArray<u8>): i32 {
  return OWNERS + areaOf(state);
}

export function productionsOf(state: StaticArray<u8>): i32 {
  return OWNERS + 2 * areaOf(state);
}
