import { Heap } from "../../../../grid/twin/heap.js";
import { STEPS } from "../../board.js";
import type { Layout, Tunnels } from "../kernels.js";

/** Cheapest first, each square extends its neighbours' tunnels. */
export function tunnel(
  { destinations }: Layout,
  ownCosts: Float64Array,
  ownYields: Float64Array,
  carry: number,
  breadth: number,
): Tunnels {
  const area = ownCosts.length;
  const costs = ownCosts.slice();
  const yields = ownYields.slice();
  const prices = new Float64Array(area);
  const isQueued = new Uint8Array(area);
  const isSettled = new Uint8Array(area);
  for (let square = 0; square < area; square++) {
    prices[square] = yields[square] > 0 ? costs[square] / yields[square] : Number.POSITIVE_INFINITY;
    isSettled[square] = costs[square] === Number.POSITIVE_INFINITY ? 1 : 0;
  }
  const heap = new Heap();
  // The rest are reached from a cheaper neighbour, which keeps the heap small.
  for (let square = 0; square < area; square++) {
    isQueued[square] = isTrough(destinations, prices, square) ? 1 : 0;
    if (isQueued[square]) heap.push(prices[square], square);
  }
  while (heap.size > 0) {
    const behind = heap.pop();
    if (isSettled[behind]) continue;
    isSettled[behind] = 1;
    const isEnd = costs[behind] === ownCosts[behind] && yields[behind] === ownYields[behind];
    const weight = isEnd ? carry * breadth : carry;
    for (let step = 1; step < STEPS; step++) {
      const entrance = destinations[behind * STEPS + step];
      if (isSettled[entrance]) continue;
      const cost = ownCosts[entrance] + weight * costs[behind];
      const gain = ownYields[entrance] + weight * yields[behind];
      const price = cost / gain;
      if (price < prices[entrance]) {
        costs[entrance] = cost;
        yields[entrance] = gain;
        prices[entrance] = price;
      } else if (isQueued[entrance] || prices[entrance] === Number.POSITIVE_INFINITY) continue;
      // Rounding can hide the gain from a cheaper neighbour, and the square must still get its turn.
      isQueued[entrance] = 1;
      heap.push(prices[entrance], entrance);
    }
  }
  return { costs, yields };
}

function isTrough(destinations: Int32Array, prices: Float64Array, square: number): boolean {
  const price = prices[square];
  if (price === Number.POSITIVE_INFINITY) return false;
  for (let step = 1; step < STEPS; step++) {
    if (prices[destinations[square * STEPS + step]] < price) return false;
  }
  return true;
}
