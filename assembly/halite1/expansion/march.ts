import { emptyHeap, heapSize, pop, push } from "../../grid/heap";
import { MAX_AREA } from "../../grid/torus";
import { reserve } from "../../shared/memory";
import { moves, owners, productions, strengths } from "../board";
import { destinations, STEPS } from "../kernels/buffers";
import {
  gaps,
  isClaimed,
  landYields,
  MERGING,
  mine,
  potential,
  RIPENESS,
  STEP_COST,
  settings,
  TRIP_RIPENESS,
  targets,
  trips,
} from "./state";

/** Orders marchers by strength before potential. */
const STRENGTH_FIRST: f64 = 1000;

/** Our strength on each square after the moves, without growth. */
export const arriving: StaticArray<i32> = reserve<i32>(MAX_AREA);

/** Strongest first, ripe pieces that no capture needs walk down the potential. */
export function march(): void {
  for (let index = 0; index < mine.length; index++) arriving[mine.squares[index]] = 0;
  for (let index = 0; index < gaps.length; index++) arriving[gaps.squares[index]] = 0;
  for (let index = 0; index < targets.length; index++) arriving[targets.squares[index]] = 0;
  emptyHeap();
  for (let index = 0; index < mine.length; index++) {
    const square = mine.squares[index];
    const strength = <f64>strengths[square];
    const ripeness = settings[RIPENESS] + settings[TRIP_RIPENESS] * <f64>trips[square];
    const isRipe = strength > min<f64>(254, ripeness * <f64>productions[square]);
    if (isRipe && isClaimed[square] === 0) push(potential[square] - STRENGTH_FIRST * strength, square);
    else arriving[inline.always(endOf(square))] += strengths[square];
  }
  while (heapSize > 0) {
    const square = pop();
    const strength = <i32>strengths[square];
    // Leaving together next turn saves a move.
    const isJoined = arriving[square] > 0 && arriving[square] + strength + <i32>productions[square] <= 255;
    if (!isJoined) moves[square] = <u8>downhill(square);
    arriving[inline.always(endOf(square))] += strength;
  }
}

function endOf(square: i32): i32 {
  return destinations[square * STEPS + <i32>moves[square]];
}

function downhill(square: i32): i32 {
  let best = 0;
  let lowest: f64 = Infinity;
  for (let step = 1; step < STEPS; step++) {
    const to = destinations[square * STEPS + step];
    if (!(potential[to] < potential[square])) continue;
    const load = arriving[to] + <i32>strengths[square];
    if (load > 255 || (owners[to] === 0 && load <= <i32>strengths[to] && isClaimed[to] === 0)) continue;
    const price = potential[to] - (settings[MERGING] * settings[STEP_COST] * <f64>arriving[to]) / 255;
    if (price >= lowest) continue;
    best = step;
    lowest = price;
  }
  return best;
}

/** A gap costs nothing to take, so the weakest idle piece beside it goes. */
export function fillGaps(me: i32): void {
  for (let index = 0; index < gaps.length; index++) {
    const gap = gaps.squares[index];
    if (owners[gap] !== 0 || landYields[gap] === 0 || arriving[gap] > 0) continue;
    let filler = -1;
    let way = 0;
    for (let step = 1; step < STEPS; step++) {
      const square = destinations[gap * STEPS + step];
      if (<i32>owners[square] !== me || moves[square] !== 0 || isClaimed[square] !== 0) continue;
      if (filler >= 0 && strengths[square] >= strengths[filler]) continue;
      filler = square;
      way = ((step + 1) & 3) + 1;
    }
    if (filler >= 0) moves[filler] = <u8>way;
  }
}
