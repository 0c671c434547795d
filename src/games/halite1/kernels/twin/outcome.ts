import { MAX_STRENGTH, STEPS } from "../../board.js";
import type { Battle } from "../kernels.js";
import { REPLIES, type Replies } from "./replies.js";

/** A load is the sum of some pieces' strengths plus this for each of them, since a piece of 0 is not nothing. */
export const PIECE = 2048;

export function strengthOf(load: number): number {
  return load & (PIECE - 1);
}

function capped(load: number): number {
  return load === 0 ? 0 : PIECE + Math.min(MAX_STRENGTH, strengthOf(load));
}

/** Our pieces after moving, and what moving one more is worth. */
export class Outcome {
  /** What we have on each square, before the cap. */
  readonly loads: Int32Array;
  /** What we have on and beside each square, after the cap. */
  private readonly blows: Int32Array;
  private readonly destinations: Int32Array;
  private readonly battle: Battle;
  private readonly replies: Replies;

  constructor(destinations: Int32Array, battle: Battle, replies: Replies) {
    this.loads = new Int32Array(battle.owners.length);
    this.blows = new Int32Array(battle.owners.length);
    this.destinations = destinations;
    this.battle = battle;
    this.replies = replies;
  }

  addLoad(square: number, load: number): void {
    const { loads, blows, destinations } = this;
    const change = capped(loads[square] + load) - capped(loads[square]);
    loads[square] += load;
    for (let step = 0; step < STEPS; step++) blows[destinations[square * STEPS + step]] += change;
  }

  /** What `addLoad` would add to the mean score over the replies. */
  priceLoad(square: number, load: number): number {
    const { loads, blows, destinations } = this;
    const { threatFlags, foeFlags } = this.replies;
    const before = capped(loads[square]);
    const after = capped(loads[square] + load);
    if (after === before) return 0;
    let sum = this.keptOn(square, after) - this.keptOn(square, before);
    if (threatFlags[square] !== 0) {
      for (let step = 0; step < STEPS; step++) {
        const near = destinations[square * STEPS + step];
        if (foeFlags[near] === 0) continue;
        sum += this.takenOn(near, blows[near] + after - before) - this.takenOn(near, blows[near]);
      }
    }
    return sum / REPLIES;
  }

  /** Over all the replies, the strength that a capped load has left, and the square's worth if it holds it. */
  private keptOn(square: number, load: number): number {
    if (load === 0) return 0;
    const { grounds, threatFlags, damage } = this.replies;
    const worth = this.battle.worth[square];
    const strength = load - PIECE;
    const ground = grounds[square];
    if (threatFlags[square] === 0)
      return strength > ground || ground === 0 ? (strength - ground + worth) * REPLIES : 0;
    let kept = 0;
    let dead = 0;
    for (let reply = 0; reply < REPLIES; reply++) {
      const left = strength - damage[square * REPLIES + reply];
      const isDead = (left - 1) >> 31;
      kept += left & ~isDead;
      dead |= (isDead & 1) << reply;
    }
    return kept + (REPLIES - countBits(ground > 0 ? dead : dead & threatFlags[square])) * worth;
  }

  /** Over all the replies, the worth of the damage that a blow deals, and of the pieces that it removes. */
  private takenOn(square: number, blow: number): number {
    if (blow === 0) return 0;
    const { foes, foeFlags } = this.replies;
    const force = Math.min(MAX_STRENGTH, strengthOf(blow));
    let dealt = force * REPLIES;
    let removed = 0;
    for (let reply = 0; reply < REPLIES; reply++) {
      const spare = force - foes[square * REPLIES + reply];
      const isRemoved = ~(spare >> 31);
      dealt -= spare & isRemoved;
      removed |= (isRemoved & 1) << reply;
    }
    const { damageWorth, enemyWorth } = this.battle;
    return dealt * damageWorth + countBits(removed & foeFlags[square]) * enemyWorth[square];
  }
}

function countBits(word: number): number {
  const pairs = word - ((word >>> 1) & 0x55555555);
  const nibbles = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
  return Math.imul((nibbles + (nibbles >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}
