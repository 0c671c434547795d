import { MAX_STRENGTH } from "halyard/halite1";
import { type Board, OPPOSITES, STEPS } from "../board.js";
import type { Parameters } from "../parameters.js";
import type { Plan, Target } from "./prices.js";

/** A square that a wave would sweep up on its way to the target. */
interface Helper {
  readonly square: number;
  readonly depth: number;
  /** Towards the target, and the helper that stands there. */
  readonly step: number;
  readonly ahead: Helper | null;
  /** The price of the target from here. */
  readonly price: number;
  followers: number;
}

/** Cheapest target first, claims the pieces for its soonest capture. The farthest set out and the rest grow. */
export function gather(parameters: Parameters, board: Board, plan: Plan): void {
  const visits = new Int32Array(board.area).fill(-1);
  for (const target of plan.targets) new Wave(parameters, board, plan, visits, target).recruit();
}

class Wave {
  private readonly parameters: Parameters;
  private readonly board: Board;
  private readonly plan: Plan;
  /** The last target whose wave looked at each square. */
  private readonly visits: Int32Array;
  private readonly target: Target;
  private readonly waiting: Helper[] = [];

  constructor(parameters: Parameters, board: Board, plan: Plan, visits: Int32Array, target: Target) {
    this.parameters = parameters;
    this.board = board;
    this.plan = plan;
    this.visits = visits;
    this.target = target;
  }

  recruit(): void {
    const { strengths, productions } = this.board;
    let shortfall = Math.min(MAX_STRENGTH, strengths[this.target.square] + 1);
    let growth = 0;
    let ring = this.widen(null, []);
    if (ring.length === 0) return;
    // In `turns` turns a wave can arrive from as many steps away, and all that is nearer has grown meanwhile.
    for (let turns = 1; shortfall > 0; turns++) {
      if (ring.length === 0) {
        if (growth === 0) return;
        const wait = Math.ceil(shortfall / growth);
        this.claim(turns + wait - 1, wait * growth - shortfall);
        return;
      }
      shortfall -= growth;
      if (shortfall <= 0) {
        this.claim(turns, -shortfall);
        return;
      }
      if (this.setOut(ring, shortfall)) return;
      const outer: Helper[] = [];
      for (const helper of ring) {
        this.enlist(helper);
        shortfall -= strengths[helper.square];
        growth += productions[helper.square];
        if (turns < this.parameters.reach) this.widen(helper, outer);
      }
      ring = outer;
    }
    this.claim(this.waiting[this.waiting.length - 1].depth + 1, growth - shortfall);
  }

  /** Adds to `ring` the free pieces behind a helper, or round the target, that have nothing much better to do. */
  private widen(ahead: Helper | null, ring: Helper[]): Helper[] {
    const { board, plan, visits, target } = this;
    const from = ahead ?? target;
    for (let step = 1; step < STEPS; step++) {
      const square = board.next[from.square * STEPS + step];
      if (!board.isMine(square) || plan.isClaimed[square] || visits[square] === target.square) continue;
      const price = from.price + plan.stepCosts[square];
      if (price > plan.potential[square] + this.parameters.regret) continue;
      visits[square] = target.square;
      ring.push({
        square,
        depth: (ahead?.depth ?? 0) + 1,
        step: OPPOSITES[step],
        ahead,
        price,
        followers: 0,
      });
    }
    return ring;
  }

  private enlist(helper: Helper): void {
    this.waiting.push(helper);
    if (helper.ahead !== null) helper.ahead.followers++;
  }

  /** If the ring's ripe pieces make up the shortfall, orders the strongest of them forward. */
  private setOut(ring: Helper[], shortfall: number): boolean {
    const { strengths, productions } = this.board;
    const { gatherRipeness } = this.parameters;
    const ripe = ring.filter(
      ({ square, depth }: Helper): boolean =>
        strengths[square] > (depth === 1 ? 0 : gatherRipeness * productions[square]),
    );
    if (ripe.reduce((sum: number, { square }: Helper): number => sum + strengths[square], 0) < shortfall) {
      return false;
    }
    ripe.sort((first: Helper, second: Helper): number => strengths[second.square] - strengths[first.square]);
    let surplus = -shortfall;
    for (const { square, step, ahead } of ripe) {
      if (surplus >= 0) break;
      surplus += strengths[square];
      this.plan.steps[square] = step;
      this.plan.isClaimed[square] = 1;
      if (ahead === null) this.plan.isClaimed[this.target.square] = 1;
      else ahead.followers++;
    }
    this.claim(ring[0].depth, surplus);
    return true;
  }

  /** Holds the waiting helpers for a capture in `turns` turns, but lets go of those that the surplus covers. */
  private claim(turns: number, surplus: number): void {
    const { strengths, productions } = this.board;
    let spare = surplus;
    for (const { square, depth, ahead, followers } of this.waiting.reverse()) {
      const share = strengths[square] + productions[square] * (turns - depth);
      if (followers > 0 || share > spare) {
        this.plan.isClaimed[square] = 1;
        continue;
      }
      spare -= share;
      if (ahead !== null) ahead.followers--;
    }
  }
}
