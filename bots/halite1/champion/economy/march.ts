import { MAX_STRENGTH } from "halyard/halite1";
import { type Board, STEPS, STILL } from "../board.js";
import type { Parameters } from "../parameters.js";
import type { Policy } from "./policy.js";
import type { Plan } from "./prices.js";

/** Strongest first, ripe pieces that no capture needs walk down the potential. */
export function march(parameters: Parameters, board: Board, plan: Plan, ripeness: number): void {
  const { next, strengths, productions } = board;
  const { steps, isClaimed, potential } = plan;
  const arriving = new Int32Array(board.area);
  const marchers: number[] = [];
  for (const square of board.mine) {
    const isRipe = strengths[square] > Math.min(MAX_STRENGTH - 1, ripeness * productions[square]);
    if (isRipe && !isClaimed[square]) marchers.push(square);
    else arriving[next[square * STEPS + steps[square]]] += strengths[square];
  }
  marchers.sort(
    (first: number, second: number): number =>
      strengths[second] - strengths[first] || potential[first] - potential[second],
  );
  for (const square of marchers) {
    const strength = strengths[square];
    // Leaving together next turn saves a move.
    const isJoined =
      arriving[square] > 0 && arriving[square] + strength + productions[square] <= MAX_STRENGTH;
    if (!isJoined) steps[square] = downhill(parameters, board, plan, arriving, square);
    arriving[next[square * STEPS + steps[square]]] += strength;
  }
}

function downhill(
  { merging, stepCost }: Parameters,
  board: Board,
  { potential, isClaimed }: Plan,
  arriving: Int32Array,
  square: number,
): number {
  let best = STILL;
  let lowest = Number.POSITIVE_INFINITY;
  for (let step = 1; step < STEPS; step++) {
    const to = board.next[square * STEPS + step];
    const load = arriving[to] + board.strengths[square];
    if (!(potential[to] < potential[square]) || load > MAX_STRENGTH) continue;
    if (load <= board.neutralStrength(to) && !isClaimed[to]) continue;
    const price = potential[to] - (merging * stepCost * arriving[to]) / MAX_STRENGTH;
    if (price >= lowest) continue;
    best = step;
    lowest = price;
  }
  return best;
}

/** A gap costs nothing to take, so the weakest idle piece beside it goes. */
export function fillGaps(board: Board, { steps, isClaimed }: Plan, { closed, yields }: Policy): void {
  const { next, strengths } = board;
  const fillers = new Map<number, number>();
  const entered = new Set<number>();
  for (const square of board.mine) {
    for (let step = 1; step < STEPS; step++) {
      const gap = next[square * STEPS + step];
      if (!board.isGap(gap) || closed[gap] || yields[gap] === 0) continue;
      if (steps[square] === step) entered.add(gap);
      if (steps[square] !== STILL || isClaimed[square]) continue;
      const rival = fillers.get(gap);
      if (rival === undefined || strengths[square] < strengths[Math.floor(rival / STEPS)]) {
        fillers.set(gap, square * STEPS + step);
      }
    }
  }
  for (const [gap, move] of fillers) if (!entered.has(gap)) steps[Math.floor(move / STEPS)] = move % STEPS;
}
