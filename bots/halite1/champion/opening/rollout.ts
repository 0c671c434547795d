import { MAX_STRENGTH, NEUTRAL } from "halyard/halite1";
import { type Board, STEPS, STILL } from "../board.js";
import { planEconomy } from "../economy/plan.js";
import type { Policy } from "../economy/policy.js";
import type { ChampionTurn } from "../parameters.js";

export interface Outcome {
  readonly policy: Policy;
  readonly turns: number;
  readonly score: number;
  readonly taken: readonly number[];
}

/** Runs the economy from the start, with nobody else moving, until either limit is reached. */
export function rollOut(
  turn: ChampionTurn,
  board: Board,
  policy: Policy,
  mostTurns: number,
  mostLand: number,
): Outcome {
  board.read(turn);
  const taken: number[] = [];
  let turns = 0;
  for (; turns < mostTurns && board.mine.length < mostLand; turns++) {
    taken.push(...playAlone(board, planEconomy(turn, board, policy).steps));
  }
  let score = 0;
  for (const square of board.mine)
    score += turn.parameters.productionWorth * board.productions[square] + board.strengths[square];
  return { policy, turns, score, taken };
}

/** Plays our orders on a board where no enemy is in reach. Returns the squares taken. */
function playAlone(board: Board, steps: Uint8Array): number[] {
  const { next, owners, strengths, productions } = board;
  const pieces = new Int32Array(board.area);
  const entered = new Set<number>();
  for (const square of board.mine) {
    const to = next[square * STEPS + steps[square]];
    pieces[to] += strengths[square] + (steps[square] === STILL ? productions[square] : 0);
    if (owners[to] === NEUTRAL) entered.add(to);
  }
  for (const square of board.mine) strengths[square] = Math.min(MAX_STRENGTH, pieces[square]);
  const taken: number[] = [];
  for (const square of entered) {
    const left = Math.min(MAX_STRENGTH, pieces[square]) - strengths[square];
    if (left > 0 || strengths[square] === 0) {
      owners[square] = board.me;
      taken.push(square);
    }
    strengths[square] = Math.abs(left);
  }
  // As the real turn lists them, so that ties fall the same way.
  if (taken.length > 0)
    board.mine = [...board.mine, ...taken].sort((first: number, second: number): number => first - second);
  return taken;
}
