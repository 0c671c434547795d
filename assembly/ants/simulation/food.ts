import { gatherDisc } from "./disc";
import {
  ANT_OWNERS,
  FOOD_ARRIVALS,
  FOOD_GATHERERS,
  FOOD_REMOVALS,
  FOOD_SLOTS,
  FOOD_SQUARES,
  FOOD_USED,
  GATHER_RADIUS2,
  HIVES,
  NOBODY,
  TURN,
  WIDTH,
} from "./layout";
import { antAt, isBlocked, markFood } from "./squares";

export function markAllFood(state: StaticArray<i32>): void {
  const squares = state[FOOD_SQUARES];
  const removals = state[FOOD_REMOVALS];
  const used = state[FOOD_USED];
  for (let food = 0; food < used; food++)
    if (state[removals + food] === 0) markFood(state[squares + food], true);
}

export function countFood(state: StaticArray<i32>): i32 {
  const removals = state[FOOD_REMOVALS];
  const used = state[FOOD_USED];
  let count = 0;
  for (let food = 0; food < used; food++) count += i32(state[removals + food] === 0);
  return count;
}

/** A bit for each player that has an ant in reach. */
function playersAround(state: StaticArray<i32>, square: i32): i32 {
  const row = square / state[WIDTH];
  const column = square - row * state[WIDTH];
  let players = 0;
  for (let offset = 0; offset < gatherDisc.size; offset++) {
    const ant = antAt(state, gatherDisc.squareAt(offset, column, row));
    if (ant !== NOBODY) players |= 1 << state[state[ANT_OWNERS] + ant];
  }
  return players;
}

function remove(state: StaticArray<i32>, food: i32, gatherer: i32): void {
  state[state[FOOD_REMOVALS] + food] = state[TURN];
  state[state[FOOD_GATHERERS] + food] = gatherer;
  if (gatherer !== NOBODY) state[state[HIVES] + gatherer] += 1;
}

/** Food within reach of two players is lost to both. */
export function gather(state: StaticArray<i32>): void {
  const removals = state[FOOD_REMOVALS];
  const used = state[FOOD_USED];
  gatherDisc.fit(state, state[GATHER_RADIUS2]);
  for (let food = 0; food < used; food++) {
    if (state[removals + food] !== 0) continue;
    const square = state[state[FOOD_SQUARES] + food];
    const players = playersAround(state, square);
    if (players === 0) continue;
    remove(state, food, popcnt(players) === 1 ? ctz(players) : NOBODY);
    markFood(square, false);
  }
}

/** Food that is due on a square that is taken is lost. */
export function placeDueFood(state: StaticArray<i32>): void {
  let food = state[FOOD_USED];
  for (; food < state[FOOD_SLOTS] && state[state[FOOD_ARRIVALS] + food] === state[TURN]; food++) {
    const square = state[state[FOOD_SQUARES] + food];
    if (isBlocked(state, square) || antAt(state, square) !== NOBODY) remove(state, food, NOBODY);
    else markFood(square, true);
  }
  state[FOOD_USED] = food;
}
