import { NEUTRAL } from "halyard/halite1";
import { type Board, STEPS } from "../board.js";
import type { ChampionTurn } from "../parameters.js";

export interface Relations {
  /** Enemy squares that our pieces can walk up to. */
  readonly exposed: number[];
  /** 1 on the land of players left in peace, and on every square whose capture could open a wall to them. */
  readonly closed: Uint8Array;
  readonly rivalCount: number;
}

export function assessRelations(turn: ChampionTurn, board: Board): Relations {
  const strengths = new Map<number, number>();
  for (let square = 0; square < board.area; square++) {
    const owner = board.owners[square];
    if (board.isEnemy(square)) strengths.set(owner, (strengths.get(owner) ?? 0) + board.strengths[square]);
  }
  const exposed = enemiesBeyond(board, turn.parameters.frontDepth, (square: number): boolean =>
    board.isGap(square),
  );
  const enemies = new Set(exposed.map((square: number): number => board.owners[square]));
  const isFreeForAll = strengths.size === 1 || turn.turnLimit - turn.number < turn.parameters.grabTurns;
  if (isFreeForAll) return { exposed, closed: new Uint8Array(board.area), rivalCount: strengths.size };
  if (enemies.size === 0) {
    const target = chooseTarget(turn, board, strengths);
    if (target !== NEUTRAL) enemies.add(target);
  }
  return { exposed, closed: walls(board, enemies), rivalCount: strengths.size };
}

/** Enemy squares that touch what we can reach in `limit` steps through open squares. */
function enemiesBeyond(board: Board, limit: number, isOpen: (square: number) => boolean): number[] {
  const depths = board.depthsFrom(board.mine, limit, isOpen);
  const found: number[] = [];
  for (let square = 0; square < board.area; square++) {
    if (!board.isEnemy(square)) continue;
    let nearest = limit + 1;
    for (let step = 1; step < STEPS; step++)
      nearest = Math.min(nearest, depths[board.next[square * STEPS + step]]);
    if (nearest <= limit) found.push(square);
  }
  return found;
}

function chooseTarget(turn: ChampionTurn, board: Board, strengths: ReadonlyMap<number, number>): number {
  const { preyShare, hoard } = turn.parameters;
  const { strength, production } = turn.totals();
  let target = NEUTRAL;
  let weakest = strength > hoard * production ? Number.POSITIVE_INFINITY : preyShare * strength;
  for (const square of enemiesBeyond(board, 2, (each: number): boolean => !board.isEnemy(each))) {
    const theirs = strengths.get(board.owners[square]) ?? 0;
    if (theirs >= weakest) continue;
    target = board.owners[square];
    weakest = theirs;
  }
  return target;
}

function walls(board: Board, enemies: ReadonlySet<number>): Uint8Array {
  const closed = new Uint8Array(board.area);
  const force = new Int32Array(board.area).fill(-1);
  for (let square = 0; square < board.area; square++) {
    if (!board.isEnemy(square) || enemies.has(board.owners[square])) continue;
    for (let step = 0; step < STEPS; step++) {
      const beside = board.next[square * STEPS + step];
      closed[beside] = 1;
      force[beside] = Math.max(0, force[beside]) + board.strengths[square];
    }
  }
  // Two players who take neighbouring squares in one turn open the wall by accident.
  for (let square = 0; square < board.area; square++) {
    if (board.owners[square] !== NEUTRAL || force[square] < board.strengths[square]) continue;
    for (let step = 1; step < STEPS; step++) {
      const beside = board.next[square * STEPS + step];
      if (board.neutralStrength(beside) > 0) closed[beside] = 1;
    }
  }
  return closed;
}
