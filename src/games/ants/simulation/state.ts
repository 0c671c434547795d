// Lays out the words that `assembly/ants/simulation/layout.ts` describes.
import * as layout from "#wasm/ants/simulation";
import type { Placement } from "../map/ants-map.js";
import type { Settings } from "../protocol/message.js";

const MAX_WORD: number = 2 ** 31 - 1;

/** What stays the same all through a game. */
export interface Frame {
  readonly settings: Pick<Settings, "rows" | "cols" | "turns" | "attackRadius2" | "spawnRadius2">;
  readonly playerCount: number;
  /** 1 for each square of water. */
  readonly water: Uint8Array;
  readonly hills: readonly Placement[];
  readonly cutoffTurns: number;
  readonly waivers: number;
}

export interface Slots {
  readonly ants: number;
  readonly food: number;
}

/** A view of the list whose start stands at this place in the header. */
export function listIn(state: Int32Array, list: number): Int32Array {
  return state.subarray(state[list], state[list === layout.FOOD_GATHERERS ? layout.LENGTH : list + 1]);
}

/** A state with no ants and no food. `start` is the header, or a state whose ants and food are to be left behind. */
export function withSlots(start: Int32Array, { ants, food }: Slots): Int32Array {
  if (Math.max(ants, food) > layout.MAX_SLOTS) {
    throw new RangeError(
      `a simulation holds at most ${layout.MAX_SLOTS} ants and food, counting those to come`,
    );
  }
  const header = start.slice(0, layout.HEADER_LENGTH);
  let length = header.length;
  const lengthOf = (list: number): number => {
    if (list === layout.WATER) return (header[layout.WIDTH] * header[layout.HEIGHT] + 31) >> 5;
    if (list < layout.HILL_SQUARES) return header[layout.PLAYER_COUNT];
    if (list < layout.ANT_SQUARES) return header[layout.HILL_COUNT];
    return list < layout.FOOD_SQUARES ? ants : food;
  };
  for (let list = layout.WATER; list <= layout.FOOD_GATHERERS; list++) {
    header[list] = length;
    length += lengthOf(list);
  }
  header[layout.ANT_SLOTS] = ants;
  header[layout.FOOD_SLOTS] = food;
  header[layout.LENGTH] = length;
  const state = new Int32Array(length);
  state.set(start.subarray(0, header[layout.ANT_SQUARES]));
  state.set(header);
  clearPieces(state);
  return state;
}

export function clearPieces(state: Int32Array): void {
  state.fill(0, state[layout.ANT_SQUARES]);
  state.fill(layout.NOBODY, state[layout.ANT_SQUARES], state[layout.ANT_BIRTHS]);
  state.fill(0, state[layout.ANT_COUNTS], state[layout.EJECTED]);
  state[layout.ANTS_USED] = 0;
  state[layout.FOOD_USED] = 0;
}

/** Before turn 1, with no ants, food or points. */
export function createState(
  { settings, playerCount, water, hills, cutoffTurns, waivers }: Frame,
  slots: Slots,
): Int32Array {
  const header = new Int32Array(layout.HEADER_LENGTH);
  header[layout.WIDTH] = settings.cols;
  header[layout.HEIGHT] = settings.rows;
  header[layout.PLAYER_COUNT] = playerCount;
  header[layout.HILL_COUNT] = hills.length;
  header[layout.ATTACK_RADIUS2] = Math.min(settings.attackRadius2, MAX_WORD);
  header[layout.GATHER_RADIUS2] = Math.min(settings.spawnRadius2, MAX_WORD);
  header[layout.TURN_LIMIT] = Math.min(settings.turns, MAX_WORD);
  header[layout.CUTOFF_TURNS] = Math.min(cutoffTurns, MAX_WORD);
  header[layout.WAIVERS] = waivers;
  header[layout.LEADER] = layout.NOBODY;
  const state = withSlots(header, slots);
  const bits = listIn(state, layout.WATER);
  for (let square = 0; square < water.length; square++) bits[square >> 5] |= water[square] << square;
  listIn(state, layout.HILL_SQUARES).set(hills.map(({ square }) => square));
  listIn(state, layout.HILL_OWNERS).set(hills.map(({ owner }) => owner));
  return state;
}

/** Into the next slot. `deathTurn` is 0 for a living ant. */
export function addAnt(
  state: Int32Array,
  { square, owner }: Placement,
  birthTurn: number,
  deathTurn: number,
): void {
  const slot = state[layout.ANTS_USED]++;
  state[state[layout.ANT_SQUARES] + slot] = square;
  state[state[layout.ANT_OWNERS] + slot] = owner;
  state[state[layout.ANT_BIRTHS] + slot] = birthTurn;
  state[state[layout.ANT_DEATHS] + slot] = deathTurn;
  if (deathTurn === 0) state[state[layout.ANT_COUNTS] + owner]++;
}

export function addFood(state: Int32Array, square: number): void {
  state[state[layout.FOOD_SQUARES] + state[layout.FOOD_USED]++] = square;
}
