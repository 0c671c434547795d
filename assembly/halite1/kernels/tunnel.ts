import { emptyHeap, heapSize, pop, push } from "../../grid/heap";
import { MAX_AREA, mapArea } from "../../grid/torus";
import { reserve } from "../../shared/memory";
import { costs, destinations, STEPS, yields } from "./buffers";

const ownCosts: StaticArray<f64> = reserve<f64>(MAX_AREA);
const ownYields: StaticArray<f64> = reserve<f64>(MAX_AREA);
const prices: StaticArray<f64> = reserve<f64>(MAX_AREA);
const isQueued: StaticArray<u8> = reserve<u8>(MAX_AREA);
const isSettled: StaticArray<u8> = reserve<u8>(MAX_AREA);

/** Cheapest first, each square extends its neighbours' tunnels. */
export function tunnel(carry: f64, breadth: f64): void {
  const area = mapArea;
  for (let square = 0; square < area; square++) {
    ownCosts[square] = costs[square];
    ownYields[square] = yields[square];
    prices[square] = yields[square] > 0 ? costs[square] / yields[square] : Infinity;
    isSettled[square] = <u8>(costs[square] === Infinity);
  }
  emptyHeap();
  // The rest are reached from a cheaper neighbour, which keeps the heap small.
  for (let square = 0; square < area; square++) {
    isQueued[square] = <u8>isTrough(square);
    if (isQueued[square]) push(prices[square], square);
  }
  while (heapSize > 0) {
    const square = pop();
    if (isSettled[square]) continue;
    isSettled[square] = 1;
    const isEnd = costs[square] === ownCosts[square] && yields[square] === ownYields[square];
    const weight = isEnd ? carry * breadth : carry;
    for (let step = 1; step < STEPS; step++) extend(square, destinations[square * STEPS + step], weight);
  }
}

function isTrough(square: i32): bool {
  const price = prices[square];
  if (price === Infinity) return false;
  for (let step = 1; step < STEPS; step++) {
    if (prices[destinations[square * STEPS + step]] < price) return false;
  }
  return true;
}

function extend(behind: i32, entrance: i32, weight: f64): void {
  if (isSettled[entrance]) return;
  const cost = ownCosts[entrance] + weight * costs[behind];
  const gain = ownYields[entrance] + weight * yields[behind];
  const price = cost / gain;
  if (price < prices[entrance]) {
    costs[entrance] = cost;
    yields[entrance] = gain;
    prices[entrance] = price;
  } else if (isQueued[entrance] || prices[entrance] === Infinity) return;
  // Rounding can hide the gain from a cheaper neighbour, and the square must still get its turn.
  isQueued[entrance] = 1;
  push(prices[entrance], entrance);
}
