import { NEUTRAL } from "halyard/halite1";
import { type Board, STEPS } from "../board.js";
import type { ChampionTurn } from "../parameters.js";
import { reserveAgainst } from "./reserve.js";

/** A neighbour is behind a wall that is at most this thick. */
const WALL_DEPTH = 2;

export interface Relations {
  /** Enemy squares that our pieces can walk up to. */
  readonly exposed: number[];
  /** 1 on the land of players left in peace, and on every square whose capture could open a wall to them. */
  readonly closed: Uint8Array;
  readonly rivalCount: number;
  /** The strength that may not be spent on land. */
  readonly reserve: number;
}

export function assessRelations(turn: ChampionTurn, board: Board): Relations {
  const { grabTurns, clearance } = turn.parameters;
  const rivalCount = ownersOf(board, board.enemies).size;
  const exposed = exposedTo(turn, board, board.mine);
  if (rivalCount === 1 || turn.turnLimit - turn.number < grabTurns)
    return { exposed, closed: new Uint8Array(board.area), rivalCount, reserve: 0 };
  const foes = ownersOf(board, exposed);
  let reserve = 0;
  if (foes.size === 0) {
    const isLand = (square: number): boolean => !board.isEnemy(square);
    const neighbours = ownersOf(board, enemiesBeyond(board, board.mine, WALL_DEPTH, isLand));
    const prey = choosePrey(turn, board, neighbours);
    if (prey !== NEUTRAL) foes.add(prey);
    for (const neighbour of neighbours)
      if (neighbour !== prey) reserve = Math.max(reserve, reserveAgainst(turn, neighbour));
  }
  return { exposed, closed: walls(board, foes, clearance), rivalCount, reserve };
}

function ownersOf(board: Board, squares: readonly number[]): Set<number> {
  return new Set(squares.map((square: number): number => board.owners[square]));
}

function exposedTo(turn: ChampionTurn, board: Board, land: readonly number[]): number[] {
  return enemiesBeyond(board, land, turn.parameters.frontDepth, (square) => board.isGap(square));
}

/** Enemy squares that touch what is within `limit` steps of the land, through open squares. */
function enemiesBeyond(
  board: Board,
  land: readonly number[],
  limit: number,
  isOpen: (square: number) => boolean,
): number[] {
  const depths = board.depthsFrom(land, limit, isOpen);
  return board.enemies.filter((square: number): boolean => {
    for (let step = 1; step < STEPS; step++)
      if (depths[board.next[square * STEPS + step]] <= limit) return true;
    return false;
  });
}

/** Whoever takes a neighbour's land takes over its fronts, so its foes' strength counts with its own. */
function choosePrey(turn: ChampionTurn, board: Board, neighbours: ReadonlySet<number>): number {
  const { preyShare, hoard, entanglement } = turn.parameters;
  const { strength, production } = turn.totals();
  let prey = NEUTRAL;
  let weakest = strength > hoard * production ? Number.POSITIVE_INFINITY : preyShare * strength;
  for (const neighbour of neighbours) {
    const land = board.enemies.filter((square: number): boolean => board.owners[square] === neighbour);
    let resistance = turn.totals(neighbour).strength;
    for (const foe of ownersOf(board, exposedTo(turn, board, land)))
      if (foe !== neighbour) resistance += entanglement * turn.totals(foe).strength;
    if (resistance >= weakest) continue;
    prey = neighbour;
    weakest = resistance;
  }
  return prey;
}

function walls(board: Board, foes: ReadonlySet<number>, clearance: number): Uint8Array {
  const closed = new Uint8Array(board.area);
  const closeAround = (square: number): void => {
    for (let step = 1; step < STEPS; step++) {
      const beside = board.next[square * STEPS + step];
      if (board.neutralStrength(beside) > 0) closed[beside] = 1;
    }
  };
  const peaceful = board.enemies.filter((square: number): boolean => !foes.has(board.owners[square]));
  const force = new Int32Array(board.area).fill(-1);
  for (const square of peaceful) {
    for (let step = 0; step < STEPS; step++) {
      const beside = board.next[square * STEPS + step];
      closed[beside] = 1;
      force[beside] = Math.max(0, force[beside]) + board.strengths[square];
    }
  }
  // Two players who take neighbouring squares in one turn open the wall by accident.
  for (let square = 0; square < board.area; square++)
    if (board.owners[square] === NEUTRAL && force[square] >= board.strengths[square]) closeAround(square);
  if (foes.size === 0) return closed;
  // A front that opens beside a third player soon spreads to it.
  const depths = board.depthsFrom(peaceful, clearance, (): boolean => true);
  for (const square of board.enemies)
    if (foes.has(board.owners[square]) && depths[square] <= clearance) closeAround(square);
  return closed;
}
