import { emptyHeap, heapSize, pop, push } from "../../grid/heap";
import { MAX_AREA, mapArea } from "../../grid/torus";
import { copy, reserve } from "../../shared/memory";
import { owners, productions, strengths } from "../board";
import { costs, destinations, STEPS, yields } from "../kernels/buffers";
import { tunnel } from "../kernels/tunnel";
import {
  BREADTH,
  CARRY,
  FRONT_FADING,
  FRONT_PRICE,
  FRONT_STEP,
  fronts,
  gaps,
  LANE_COST,
  landCosts,
  landYields,
  mine,
  potential,
  prices,
  STEP_COST,
  settings,
  stepCosts,
  targets,
  trips,
} from "./state";

/** Added to every cost and yield, so that free ground has a price and barren ground is taken in the end. */
const LEAST: f64 = 0.02;

const walks: StaticArray<f64> = reserve<f64>(MAX_AREA);
const frontTrips: StaticArray<i32> = reserve<i32>(MAX_AREA);
/** A ring, which holds each square at most once. */
const queue: StaticArray<i32> = reserve<i32>(2 * MAX_AREA);
const isQueued: StaticArray<u8> = reserve<u8>(MAX_AREA);
const sources: StaticArray<i32> = reserve<i32>(MAX_AREA);
let meanProduction: f64 = 1;

/** Lists our squares, the gaps and the targets. */
export function readBoard(me: i32): void {
  const area = mapArea;
  let total = 0;
  for (let square = 0; square < area; square++) {
    total += productions[square];
    prices[square] = Infinity;
    potential[square] = Infinity;
    stepCosts[square] = Infinity;
    trips[square] = 0;
    isQueued[square] = 0;
  }
  meanProduction = max<f64>(1, <f64>total / <f64>area);
  mine.length = 0;
  gaps.length = 0;
  targets.length = 0;
  for (let square = 0; square < area; square++) {
    if (<i32>owners[square] === me) annex(square);
    else if (owners[square] === 0 && strengths[square] === 0 && landCosts[square] < Infinity) openGap(square);
  }
}

/** Adds a square to our land, and its neutral neighbours to the targets. */
export function annex(square: i32): void {
  mine.add(square);
  const share = <f64>productions[square] / meanProduction;
  stepCosts[square] = settings[STEP_COST] * (1 + settings[LANE_COST] * (share - 1));
  for (let step = 1; step < STEPS; step++) {
    const beside = destinations[square * STEPS + step];
    if (!isNeutralGround(beside) || landCosts[beside] === Infinity || prices[beside] < Infinity) continue;
    prices[beside] = priceOf(beside);
    targets.add(beside);
  }
}

export function openGap(square: i32): void {
  gaps.add(square);
  stepCosts[square] = settings[STEP_COST];
}

function isNeutralGround(square: i32): bool {
  return owners[square] === 0 && strengths[square] > 0;
}

function priceOf(square: i32): f64 {
  return JSMath.log((costs[square] + LEAST) / (yields[square] + LEAST));
}

/** Values the land that is not ours by its tunnels. */
export function survey(me: i32): void {
  const area = mapArea;
  for (let square = 0; square < area; square++) {
    const isTaken = <i32>owners[square] === me || (owners[square] === 0 && strengths[square] === 0);
    costs[square] = isTaken ? Infinity : landCosts[square];
  }
  copy<f64>(yields, 0, landYields, 0, area);
  tunnel(settings[CARRY], settings[BREADTH]);
}

/** After a survey. */
export function repriceTargets(): void {
  emptyHeap();
  for (let index = 0; index < targets.length; index++) {
    const square = targets.squares[index];
    prices[square] = isNeutralGround(square) ? priceOf(square) : Infinity;
    if (prices[square] < Infinity) push(prices[square], square);
  }
  targets.length = 0;
  while (heapSize > 0) targets.add(pop());
}

/** Drops the targets that fell and sorts in the new ones, which are few. */
export function sortTargets(): void {
  const list = targets.squares;
  let count = 0;
  for (let index = 0; index < targets.length; index++) {
    const square = list[index];
    if (!isNeutralGround(square)) {
      prices[square] = Infinity;
      continue;
    }
    let slot = count++;
    for (; slot > 0 && prices[list[slot - 1]] > prices[square]; slot--) list[slot] = list[slot - 1];
    list[slot] = square;
  }
  targets.length = count;
}

export function spreadPrices(): void {
  for (let index = 0; index < mine.length; index++) potential[mine.squares[index]] = Infinity;
  for (let index = 0; index < gaps.length; index++) potential[gaps.squares[index]] = Infinity;
  for (let index = 0; index < targets.length; index++)
    potential[targets.squares[index]] = prices[targets.squares[index]];
  spread(potential, trips, targets.squares, targets.length);
}

/** A front's pull fades ever faster with distance, so that far squares keep mining. */
export function addFronts(): void {
  const area = mapArea;
  copy<f64>(walks, 0, fronts, 0, area);
  emptyHeap();
  for (let square = 0; square < area; square++) if (fronts[square] < Infinity) push(fronts[square], square);
  const count = heapSize;
  if (count === 0) return;
  for (let index = 0; index < count; index++) sources[index] = pop();
  spread(walks, frontTrips, sources, count);
  for (let square = 0; square < area; square++) {
    const walk = walks[square];
    const price =
      settings[FRONT_PRICE] + walk * (settings[FRONT_STEP] + settings[FRONT_FADING] * max<f64>(0, walk));
    if (!(price < potential[square])) continue;
    potential[square] = price;
    trips[square] = frontTrips[square];
  }
}

/** Cheapest paths from sorted starts. Steps cost about the same, so a queue is nearly in order, and beats a heap. */
function spread(
  field: StaticArray<f64>,
  lengths: StaticArray<i32>,
  starts: StaticArray<i32>,
  count: i32,
): void {
  const mask = 2 * MAX_AREA - 1;
  let head = 0;
  let tail = 0;
  let started = 0;
  for (let index = 0; index < count; index++) lengths[starts[index]] = 0;
  while (started < count || head !== tail) {
    let square = queue[head];
    if (head === tail || (started < count && field[starts[started]] < field[square])) {
      square = starts[started++];
    } else {
      head = (head + 1) & mask;
      isQueued[square] = 0;
    }
    const here = field[square];
    for (let step = 1; step < STEPS; step++) {
      const beside = destinations[square * STEPS + step];
      const total = here + stepCosts[beside];
      if (total >= field[beside]) continue;
      field[beside] = total;
      lengths[beside] = lengths[square] + 1;
      if (isQueued[beside] !== 0) continue;
      isQueued[beside] = 1;
      queue[tail] = beside;
      tail = (tail + 1) & mask;
    }
  }
}
