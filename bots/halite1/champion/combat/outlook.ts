import { MAX_STRENGTH } from "halyard/halite1";
import { type Board, OPPOSITES, STEPS, STILL } from "../board.js";

/** Enemy pieces are forecast this far from our land: one step further than they can hurt us, to learn sooner. */
export const SIGHT = 4;

/** What a move does. The first three stay on the piece's own land, and the next three enter a gap. */
export const KINDS = [
  "advance",
  "sidestep",
  "retreat",
  "charge",
  "skirt",
  "flee",
  "capture",
  "waste",
] as const;

/** An enemy piece's position, in classes that count from 0. */
export interface Piece {
  /** 8 classes of strength in turns of production, and the same in 3. */
  readonly ripeness: number;
  readonly roughRipeness: number;
  /** 5 classes of strength. */
  readonly size: number;
  /** Two steps from our land, three, or further. */
  readonly range: number;
  /** Gaps beside it. */
  readonly gaps: number;
  /** The most squares of ours, and the most of our strength, that one step could bring it in reach of. */
  readonly mostContacts: number;
  readonly mostForce: number;
}

/** Where one of its moves ends. */
export interface Landing {
  /** Up to 2 friends, at least as strong, that could step onto the square, and up to 2 that could step beside it. */
  readonly rivals: number;
  readonly nearby: number;
  /** 1 if the strongest of those rivals would overflow with it. */
  readonly overflows: number;
  /** 5 classes of the most that we could bring in reach of the square, beside the piece's strength. */
  readonly peril: number;
  /** Our squares, and our strength, on and beside the square. */
  readonly contacts: number;
  readonly force: number;
  /** A place in `KINDS`. */
  readonly kind: number;
  /** Towards us, along, away, or into ground. */
  readonly heading: number;
  /** No friend there, an empty one, or one that fits or overflows, weaker or stronger. */
  readonly company: number;
  /** To less production, the same, or more. */
  readonly slope: number;
  /** 1 if the piece seems to have come from the other side. */
  readonly isOnward: number;
}

const RIPENESS_EDGES: readonly number[] = [0.01, 1.5, 3, 5, 6, 7, 10];
const SIZE_EDGES: readonly number[] = [15, 40, 100, 200];
const PERIL_EDGES: readonly number[] = [0.01, 0.4, 1, 2];

function classOf(value: number, edges: readonly number[]): number {
  let index = 0;
  while (index < edges.length && value >= edges[index]) index++;
  return index;
}

/** The board as enemy pieces see it. */
export class Outlook {
  private readonly board: Board;
  /** Steps to our land through squares without ground. */
  private readonly depths: Uint8Array;
  private readonly force: Int32Array;
  private readonly contacts: Uint8Array;

  constructor(board: Board) {
    this.board = board;
    this.depths = board.depthsFrom(
      board.mine,
      SIGHT,
      (square: number): boolean => board.ground(square) === 0,
    );
    this.force = new Int32Array(board.area);
    this.contacts = new Uint8Array(board.area);
    for (const square of board.mine) {
      for (let step = 0; step < STEPS; step++) {
        this.force[board.next[square * STEPS + step]] += board.strengths[square];
        this.contacts[board.next[square * STEPS + step]]++;
      }
    }
  }

  piece(square: number): Piece {
    const { board } = this;
    const ripeness = classOf(
      board.strengths[square] / Math.max(0.5, board.productions[square]),
      RIPENESS_EDGES,
    );
    let [gaps, mostContacts, mostForce] = [0, 0, 0];
    for (let step = 1; step < STEPS; step++) {
      const to = board.next[square * STEPS + step];
      if (board.isGap(to)) gaps++;
      if (board.ground(to) > 0) continue;
      mostContacts = Math.max(mostContacts, this.contacts[to]);
      mostForce = Math.max(mostForce, this.force[to]);
    }
    return {
      ripeness,
      roughRipeness: Math.floor(ripeness / 3),
      size: classOf(board.strengths[square], SIZE_EDGES),
      range: Math.min(2, Math.max(0, this.depths[square] - 2)),
      gaps,
      mostContacts,
      mostForce,
    };
  }

  landing(square: number, step: number): Landing {
    const { board, depths } = this;
    const { next, strengths, productions, owners } = board;
    const to = next[square * STEPS + step];
    const behind = next[square * STEPS + OPPOSITES[step]];
    const approach = Math.sign(depths[to] - depths[square]) + 1;
    const ground = board.ground(to);
    const assault = KINDS.indexOf(strengths[square] > ground ? "capture" : "waste");
    const { rivals, nearby, overflows, peril } = this.crowd(square, to);
    return {
      rivals,
      nearby,
      overflows,
      peril,
      contacts: this.contacts[to],
      force: this.force[to],
      kind: ground > 0 ? assault : (board.isGap(to) ? 3 : 0) + approach,
      heading: ground > 0 ? 3 : approach,
      company: this.company(square, to),
      slope: Math.sign(productions[to] - productions[square]) + 1,
      isOnward: Number(strengths[behind] === 0 && owners[behind] === owners[square]),
    };
  }

  private company(square: number, to: number): number {
    const { owners, strengths } = this.board;
    if (owners[to] !== owners[square]) return 0;
    if (strengths[to] === 0) return 1;
    return (
      (strengths[to] + strengths[square] > MAX_STRENGTH ? 4 : 2) + Number(strengths[to] > strengths[square])
    );
  }

  private crowd(square: number, to: number): Pick<Landing, "rivals" | "nearby" | "overflows" | "peril"> {
    const { board } = this;
    const { next, strengths } = board;
    let [rivals, strongest, nearby, menace] = [0, 0, 0, 0];
    for (let step = 0; step < STEPS; step++) {
      const near = next[to * STEPS + step];
      menace = Math.max(menace, this.force[near] - board.ground(near));
      if (step === STILL) continue;
      if (this.outranks(near, square)) {
        rivals++;
        strongest = Math.max(strongest, strengths[near]);
      }
      // Straight on and to the right: together, every square two steps away once.
      if (this.outranks(next[near * STEPS + step], square)) nearby++;
      if (this.outranks(next[near * STEPS + 1 + (step % 4)], square)) nearby++;
    }
    return {
      rivals: Math.min(2, rivals),
      nearby: Math.min(2, nearby),
      overflows: Number(strengths[square] + strongest > MAX_STRENGTH),
      peril: classOf(menace / (strengths[square] + 1), PERIL_EDGES),
    };
  }

  /** Most bots let their stronger pieces choose first. */
  private outranks(other: number, square: number): boolean {
    const { owners, strengths } = this.board;
    return other !== square && owners[other] === owners[square] && strengths[other] >= strengths[square];
  }
}
