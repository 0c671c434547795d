import { MAX_STRENGTH, STEPS } from "../../board.js";
import type { Battle, Layout } from "../kernels.js";
import { Outcome, PIECE, strengthOf } from "./outcome.js";
import { Xorshift } from "./random.js";
import { Replies } from "./replies.js";

/** The loss that the first sweep may accept, as a share of the moved piece's strength. */
const HEAT = 0.2;

/** Improves the orders by annealing, one piece or two at a time, and ends with each piece's best answer. */
export function fight({ destinations }: Layout, battle: Battle): Uint8Array {
  const { sweeps } = battle;
  const search = new Search(destinations, battle);
  for (let sweep = 0; sweep < sweeps; sweep++) {
    const heat = (HEAT * (sweeps - 1 - sweep)) / sweeps;
    for (const square of search.pieces) if (search.wakes(square)) search.tryChange(square, heat);
  }
  for (let pass = 0; pass < 2; pass++) {
    for (const square of search.pieces) if (search.wakes(square)) search.settle(square);
  }
  return search.moves;
}

class Search {
  readonly moves: Uint8Array;
  readonly pieces: number[] = [];
  /** Pieces that the search moves: those in reach of an enemy, caught in a jam, or forbidden to stay. */
  private readonly isAwake: Uint8Array;
  private readonly destinations: Int32Array;
  private readonly battle: Battle;
  private readonly random: Xorshift;
  private readonly outcome: Outcome;

  constructor(destinations: Int32Array, battle: Battle) {
    const { owners, me } = battle;
    this.moves = battle.moves.slice();
    this.isAwake = new Uint8Array(owners.length);
    this.destinations = destinations;
    this.battle = battle;
    this.random = new Xorshift(battle.seed);
    const replies = new Replies(destinations, battle, this.random);
    this.outcome = new Outcome(destinations, battle, replies);
    for (let square = 0; square < owners.length; square++) {
      if (owners[square] !== me) continue;
      this.pieces.push(square);
      this.outcome.addLoad(square, PIECE);
      this.drop(square, this.isAllowed(square, this.moves[square]) ? this.moves[square] : 0);
      if (!this.isAllowed(square, this.moves[square])) this.isAwake[square] = 1;
      for (let step = 0; step < STEPS; step++) {
        if (replies.threatFlags[destinations[square * STEPS + step]] !== 0) this.isAwake[square] = 1;
      }
    }
  }

  wakes(square: number): boolean {
    if (strengthOf(this.outcome.loads[this.targetOf(square)]) > MAX_STRENGTH) this.isAwake[square] = 1;
    return this.isAwake[square] !== 0;
  }

  settle(square: number): void {
    this.lift(square);
    this.drop(square, this.bestStep(square));
  }

  /** A random step. If it loses, a piece near its end may save it by making room, joining in or following. */
  tryChange(square: number, heat: number): void {
    const oldStep = this.moves[square];
    const step = (oldStep + 1 + this.random.below(STEPS - 1)) % STEPS;
    if (!this.isAllowed(square, step)) return;
    const tolerance = heat * this.battle.strengths[square] * this.random.share();
    const change = this.lift(square) + this.priceStep(square, step) + tolerance;
    if (change > 0) {
      this.drop(square, step);
      return;
    }
    const partner = this.partnerFor(square, step);
    if (partner === square) {
      this.drop(square, oldStep);
      return;
    }
    this.drop(square, step);
    const lifted = this.lift(partner);
    const answer = this.bestStep(partner);
    if (change + lifted + this.priceStep(partner, answer) > 0) {
      this.drop(partner, answer);
      this.isAwake[partner] = 1;
      return;
    }
    this.drop(partner, this.moves[partner]);
    this.outcome.addLoad(this.targetOf(square), -this.loadOf(square, step));
    this.drop(square, oldStep);
  }

  private isAllowed(square: number, step: number): boolean {
    return this.battle.gains[square * STEPS + step] > Number.NEGATIVE_INFINITY;
  }

  private targetOf(square: number): number {
    return this.destinations[square * STEPS + this.moves[square]];
  }

  private loadOf(square: number, step: number): number {
    const { strengths, productions } = this.battle;
    return PIECE + Math.min(MAX_STRENGTH, strengths[square] + (step === 0 ? productions[square] : 0));
  }

  /** Takes a piece off the board, and returns the change in the score. */
  private lift(square: number): number {
    const step = this.moves[square];
    const load = -this.loadOf(square, step);
    const change = this.outcome.priceLoad(this.targetOf(square), load);
    this.outcome.addLoad(this.targetOf(square), load);
    return change - this.battle.gains[square * STEPS + step];
  }

  /** The change in the score if a lifted piece took this step. */
  private priceStep(square: number, step: number): number {
    const move = square * STEPS + step;
    return (
      this.outcome.priceLoad(this.destinations[move], this.loadOf(square, step)) + this.battle.gains[move]
    );
  }

  private drop(square: number, step: number): void {
    this.moves[square] = step;
    this.outcome.addLoad(this.targetOf(square), this.loadOf(square, step));
  }

  private bestStep(square: number): number {
    let best = 0;
    let highest = Number.NEGATIVE_INFINITY;
    for (let step = 0; step < STEPS; step++) {
      if (!this.isAllowed(square, step)) continue;
      const score = this.priceStep(square, step);
      if (score <= highest) continue;
      best = step;
      highest = score;
    }
    return best;
  }

  /** A piece at most two steps from where this one is going, and strong enough to matter; or else this one. */
  private partnerFor(square: number, step: number): number {
    const { destinations, random } = this;
    const { owners, strengths, me } = this.battle;
    const end = destinations[square * STEPS + step];
    let partner = destinations[end * STEPS + random.below(STEPS)];
    if (random.below(3) === 0) partner = destinations[partner * STEPS + 1 + random.below(STEPS - 1)];
    return owners[partner] === me && 4 * strengths[partner] > strengths[square] ? partner : square;
  }
}
