import {
  ANT_BIRTHS,
  ANT_COUNTS,
  ANT_DEATHS,
  ANT_OWNERS,
  ANT_SLOTS,
  ANT_SQUARES,
  ANTS_USED,
  EJECTED,
  FREE_EJECTION,
  HILL_COUNT,
  HILL_OWNERS,
  HILL_RAZES,
  HILL_SQUARES,
  HILL_TOUCHES,
  HIVES,
  NOBODY,
  PLAYER_COUNT,
  SCORES,
  TURN,
  WAIVERS,
} from "./layout";
import { antAt, markAnt } from "./squares";

export const RAZE_POINTS: i32 = 2;

function isStanding(state: StaticArray<i32>, hill: i32): bool {
  return state[state[HILL_RAZES] + hill] === 0;
}

export function standingHillsOf(state: StaticArray<i32>, player: i32): i32 {
  let count = 0;
  for (let hill = 0; hill < state[HILL_COUNT]; hill++) {
    if (state[state[HILL_OWNERS] + hill] === player && isStanding(state, hill)) count++;
  }
  return count;
}

/** A hill costs its owner one point, once: an ejected player has paid for all of its own. */
export function chargeForHills(state: StaticArray<i32>, player: i32, count: i32): void {
  const hasPaid = state[state[EJECTED] + player] !== 0 && (state[WAIVERS] & FREE_EJECTION) === 0;
  if (!hasPaid) state[state[SCORES] + player] -= count;
}

/** The player is out, but its ants stay, and still fight, gather and spawn. */
export function eject(state: StaticArray<i32>, player: i32): void {
  if ((state[WAIVERS] & FREE_EJECTION) === 0) chargeForHills(state, player, standingHillsOf(state, player));
  state[state[EJECTED] + player] = 1;
}

export function raze(state: StaticArray<i32>): void {
  for (let hill = 0; hill < state[HILL_COUNT]; hill++) {
    const ant = antAt(state, state[state[HILL_SQUARES] + hill]);
    if (ant === NOBODY || !isStanding(state, hill)) continue;
    const owner = state[state[HILL_OWNERS] + hill];
    const visitor = state[state[ANT_OWNERS] + ant];
    state[state[visitor === owner ? HILL_TOUCHES : HILL_RAZES] + hill] = state[TURN];
    if (visitor === owner) continue;
    state[state[SCORES] + visitor] += RAZE_POINTS;
    chargeForHills(state, owner, 1);
  }
}

/** The free hill that has waited longest; of those, the one with the highest number in the orders, then the first. */
function nextHillOf(state: StaticArray<i32>, orders: StaticArray<u8>, player: i32): i32 {
  const touches = state[HILL_TOUCHES];
  const priorities = state[ANT_SLOTS];
  let best = NOBODY;
  for (let hill = 0; hill < state[HILL_COUNT]; hill++) {
    if (state[state[HILL_OWNERS] + hill] !== player || !isStanding(state, hill)) continue;
    if (antAt(state, state[state[HILL_SQUARES] + hill]) !== NOBODY) continue;
    const lead = best === NOBODY ? 1 : state[touches + best] - state[touches + hill];
    if (lead > 0 || (lead === 0 && orders[priorities + hill] > orders[priorities + best])) best = hill;
  }
  return best;
}

function addAnt(state: StaticArray<i32>, square: i32, player: i32): void {
  const ant = state[ANTS_USED];
  if (ant === state[ANT_SLOTS]) throw new Error("the state has no slot left for a new ant");
  state[ANTS_USED] = ant + 1;
  state[state[ANT_SQUARES] + ant] = square;
  state[state[ANT_OWNERS] + ant] = player;
  state[state[ANT_BIRTHS] + ant] = state[TURN];
  state[state[ANT_DEATHS] + ant] = 0;
  state[state[ANT_COUNTS] + player] += 1;
  markAnt(square, ant);
}

export function spawn(state: StaticArray<i32>, orders: StaticArray<u8>): void {
  for (let player = 0; player < state[PLAYER_COUNT]; player++) {
    while (state[state[HIVES] + player] > 0) {
      const hill = nextHillOf(state, orders, player);
      if (hill === NOBODY) break;
      state[state[HIVES] + player] -= 1;
      state[state[HILL_TOUCHES] + hill] = state[TURN];
      addAnt(state, state[state[HILL_SQUARES] + hill], player);
    }
  }
}
