import { MAX_STRENGTH, type Square } from "halyard/halite1";
import { type Board, OPPOSITES, STEPS, STILL } from "../board.js";
import type { ChampionTurn } from "../parameters.js";
import { type EnemyMove, KINDS, RIPENESS_EDGES, SIZE_EDGES, THREAT_EDGES } from "./features.js";

/** Enemy pieces are forecast this far from our land: one step further than they can hurt us, to learn sooner. */
export const SIGHT = 4;

/** What we would do in a rival's place. */
export interface Guesses {
  /** The economy's orders, by square. */
  readonly planned?: Uint8Array;
  /** For each depth of guessing, a table of moves: the share of the searches that made each. */
  readonly shares: readonly Float64Array[];
}

function bucketOf(value: number, edges: readonly number[]): number {
  let index = 0;
  while (index < edges.length && value >= edges[index]) index++;
  return index;
}

/** Describes the moves of enemy pieces. */
export class MoveReader {
  private readonly squares: readonly Square[];
  private readonly board: Board;
  /** Steps to our land through squares without neutral strength. */
  private readonly depths: Uint8Array;
  /** Our strength, and our squares, on and beside each square. */
  private readonly force: Int32Array;
  private readonly contacts: Uint8Array;

  constructor({ squares }: ChampionTurn, board: Board) {
    this.squares = squares;
    this.board = board;
    this.depths = board.depthsFrom(
      board.mine,
      SIGHT,
      (square: number): boolean => board.neutralStrength(square) === 0,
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

  /** In the order of `DIRECTIONS`. */
  movesOf(square: number, guesses: Guesses): EnemyMove[] {
    const { board, depths, contacts, force } = this;
    const { next, strengths, productions, owners } = board;
    const ripeness = bucketOf(strengths[square] / Math.max(0.5, productions[square]), RIPENESS_EDGES);
    const size = bucketOf(strengths[square], SIZE_EDGES);
    let [gaps, mostContacts, mostForce] = [0, 0, 0];
    for (let step = 1; step < STEPS; step++) {
      const to = next[square * STEPS + step];
      if (board.isGap(to)) gaps++;
      if (board.neutralStrength(to) > 0) continue;
      mostContacts = Math.max(mostContacts, contacts[to]);
      mostForce = Math.max(mostForce, force[to]);
    }
    return OPPOSITES.map((opposite: number, step: number): EnemyMove => {
      const to = next[square * STEPS + step];
      const behind = next[square * STEPS + opposite];
      const approach = Math.sign(depths[to] - depths[square]) + 1;
      const neutral = board.neutralStrength(to);
      const assault = KINDS.indexOf(strengths[square] > neutral ? "capture" : "waste");
      const { contenders, nearby, overflows, threat } = this.crowd(square, to);
      return {
        x: this.squares[to].x,
        y: this.squares[to].y,
        stays: step === STILL,
        moves: step !== STILL,
        ripeness,
        roughRipeness: Math.floor(ripeness / 3),
        size,
        range: Math.min(2, Math.max(0, depths[square] - 2)),
        gaps,
        contacts: contacts[to],
        mostContacts,
        meetsMostSquares: contacts[to] === mostContacts,
        meetsMostStrength: force[to] === mostForce,
        contenders,
        nearby,
        overflows,
        threat,
        kind: neutral > 0 ? assault : (board.isGap(to) ? 3 : 0) + approach,
        heading: neutral > 0 ? 3 : approach,
        occupant: this.occupant(square, to),
        production: Math.sign(productions[to] - productions[square]) + 1,
        keepsCourse: strengths[behind] === 0 && owners[behind] === owners[square],
        isPlanned: guesses.planned?.[square] === step,
        firstGuess: Math.sqrt(guesses.shares[0]?.[square * STEPS + step] ?? 0),
        secondGuess: Math.sqrt(guesses.shares[1]?.[square * STEPS + step] ?? 0),
      };
    });
  }

  private occupant(square: number, to: number): number {
    const { owners, strengths } = this.board;
    if (owners[to] !== owners[square]) return 0;
    if (strengths[to] === 0) return 1;
    return (
      (strengths[to] + strengths[square] > MAX_STRENGTH ? 4 : 2) + Number(strengths[to] > strengths[square])
    );
  }

  private crowd(
    square: number,
    to: number,
  ): Pick<EnemyMove, "contenders" | "nearby" | "overflows" | "threat"> {
    const { board } = this;
    const { next, strengths } = board;
    let [contenders, strongest, nearby, attack] = [0, 0, 0, 0];
    for (let step = 0; step < STEPS; step++) {
      const near = next[to * STEPS + step];
      attack = Math.max(attack, this.force[near] - board.neutralStrength(near));
      if (step === STILL) continue;
      if (this.outranks(near, square)) {
        contenders++;
        strongest = Math.max(strongest, strengths[near]);
      }
      // Straight on and to the right: together, every square two steps away once.
      if (this.outranks(next[near * STEPS + step], square)) nearby++;
      if (this.outranks(next[near * STEPS + 1 + (step % 4)], square)) nearby++;
    }
    return {
      contenders: Math.min(2, contenders),
      nearby: Math.min(2, nearby),
      overflows: strengths[square] + strongest > MAX_STRENGTH,
      threat: bucketOf(attack / (strengths[square] + 1), THREAT_EDGES),
    };
  }

  /** Most bots let their stronger pieces choose first. */
  private outranks(other: number, square: number): boolean {
    const { owners, strengths } = this.board;
    return other !== square && owners[other] === owners[square] && strengths[other] >= strengths[square];
  }
}
