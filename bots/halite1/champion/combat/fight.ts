import { searchToClock } from "halyard";
import { DIRECTIONS } from "halyard/halite1";
import { type Board, STEPS, STILL } from "../board.js";
import type { Plan } from "../economy/prices.js";
import type { ChampionTurn } from "../parameters.js";
import type { Situation } from "../strategy/strategist.js";

/** The limit of `turn.fight`. */
const MOST_SWEEPS = 100_000;

/** Gives the plan's orders, and lets the search change them where enemies or the cap make that pay. */
export function fight(
  turn: ChampionTurn,
  board: Board,
  plan: Plan,
  situation: Situation,
  odds: Float64Array,
): void {
  const { damageWorth, restraint, sweeps: budget, clock: share } = turn.parameters;
  for (const square of board.mine) turn.move(turn.squares[square], DIRECTIONS[plan.steps[square]]);
  const options = {
    gain: gainsOf(turn, board, plan, situation),
    odds,
    ...worthsOf(turn, board, plan, situation.lateness),
    damageWorth: situation.rivalCount > 1 ? damageWorth - restraint : damageWorth,
  };
  searchToClock(turn, { share, budget, maxBudget: MOST_SWEEPS }, (sweeps) =>
    turn.fight({ ...options, sweeps }),
  );
}

function gainsOf(
  turn: ChampionTurn,
  board: Board,
  plan: Plan,
  { exposed, closed, threats }: Situation,
): Float64Array {
  const { pull, boldness, commitment, stepCost, frontReach, leastPull } = turn.parameters;
  const { potential, steps, isClaimed } = plan;
  const depths = board.depthsFrom(
    exposed,
    frontReach,
    (square: number): boolean => board.neutralStrength(square) === 0,
  );
  const gains = new Float64Array(board.area * STEPS);
  for (const square of board.mine) {
    const strength = board.strengths[square];
    const drive = strength * Math.max(leastPull, pull - boldness * threats[square]);
    for (let step = 1; step < STEPS; step++) {
      const to = board.next[square * STEPS + step];
      const descent = (potential[square] - potential[to]) / stepCost || 0;
      gains[square * STEPS + step] =
        closed[to] && !board.isMine(to)
          ? Number.NEGATIVE_INFINITY
          : drive * Math.max(-1, Math.min(1, descent));
    }
    if (depths[square] <= frontReach && !isClaimed[square]) continue;
    const forgone = steps[square] === STILL ? 0 : board.productions[square];
    gains[square * STEPS + steps[square]] += commitment * strength + forgone;
  }
  return gains;
}

function worthsOf(
  turn: ChampionTurn,
  board: Board,
  { targets, potential, isClaimed }: Plan,
  lateness: number,
): { worth: Float64Array; enemyWorth: Float64Array } {
  const { holdWorth, clearWorth, squareWorth, investment, finalWorth } = turn.parameters;
  const outright = squareWorth + (lateness * finalWorth) / Math.max(1, 1 + turn.turnLimit - turn.number);
  const worth = new Float64Array(board.area);
  const enemyWorth = new Float64Array(board.area);
  for (let square = 0; square < board.area; square++) {
    worth[square] = outright + holdWorth * board.productions[square];
    enemyWorth[square] = outright + clearWorth * board.productions[square];
  }
  for (const { square, price } of targets) {
    let best = price;
    for (let step = 1; step < STEPS; step++)
      best = Math.min(best, potential[board.next[square * STEPS + step]]);
    worth[square] += board.strengths[square] * (isClaimed[square] ? 1 : investment * Math.exp(best - price));
  }
  return { worth, enemyWorth };
}
