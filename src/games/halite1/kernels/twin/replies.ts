import { MAX_STRENGTH, NEUTRAL, STEPS } from "../../board.js";
import type { Battle } from "../kernels.js";
import type { Xorshift } from "./random.js";

export const REPLIES = 32;
/** Both sides step, and a piece reaches one square further. */
const REACH = 3;

/** The enemy's replies, drawn from the odds. What they do to each square is the same whatever we order. */
export class Replies {
  /** For each square, a byte for each reply: the enemy's piece there, less the ground that it fought. */
  readonly foes: Uint8Array;
  /** A bit for each reply with such a piece, even of strength 0. */
  readonly foeFlags: Int32Array;
  /** The same two for what a piece of ours would suffer there, the ground's damage included. */
  readonly damage: Uint8Array;
  readonly threatFlags: Int32Array;
  readonly grounds: Uint8Array;
  private readonly destinations: Int32Array;
  private readonly battle: Battle;
  private readonly strata: Int32Array = Int32Array.from(Array(REPLIES).keys());

  constructor(destinations: Int32Array, battle: Battle, random: Xorshift) {
    const { owners, strengths } = battle;
    const area = owners.length;
    this.destinations = destinations;
    this.battle = battle;
    this.foes = new Uint8Array(area * REPLIES);
    this.foeFlags = new Int32Array(area);
    this.damage = new Uint8Array(area * REPLIES);
    this.threatFlags = new Int32Array(area);
    this.grounds = new Uint8Array(area);
    const depths = this.measureDepths();
    for (let square = 0; square < area; square++) {
      if (owners[square] === NEUTRAL) this.grounds[square] = strengths[square];
      else if (depths[square] > 0 && depths[square] <= REACH) this.sampleMoves(square, random);
    }
    for (let square = 0; square < area; square++) if (depths[square] <= 1) this.sumDamage(square);
    for (let square = 0; square < area; square++) {
      if (this.foeFlags[square] !== 0 && this.grounds[square] > 0) this.chargeGround(square);
    }
  }

  /** Steps from our land, up to one more than `REACH`. */
  private measureDepths(): Uint8Array {
    const { destinations } = this;
    const { owners, me } = this.battle;
    const depths = new Uint8Array(owners.length);
    for (let square = 0; square < depths.length; square++)
      depths[square] = owners[square] === me ? 0 : REACH + 1;
    for (let depth = 0; depth < REACH; depth++) {
      for (let square = 0; square < depths.length; square++) {
        if (depths[square] !== depth) continue;
        for (let step = 1; step < STEPS; step++) {
          const next = destinations[square * STEPS + step];
          if (depths[next] > depth) depths[next] = depth + 1;
        }
      }
    }
    return depths;
  }

  /** One draw from each 32nd of the odds, in a random order, so that few replies still show the true shares. */
  private sampleMoves(square: number, random: Xorshift): void {
    const { strata, foes, foeFlags } = this;
    let total = 0;
    for (let step = 0; step < STEPS; step++) total += this.battle.odds[square * STEPS + step];
    foeFlags[square] = -1;
    for (let reply = 0; reply < REPLIES; reply++) {
      const other = reply + random.below(REPLIES - reply);
      const stratum = strata[other];
      strata[other] = strata[reply];
      strata[reply] = stratum;
      let step = this.stepAt(square, ((stratum + 0.5) / REPLIES) * total);
      // Players avoid the cap, which separate draws know nothing of.
      if (this.pileAfter(square, step, reply) > MAX_STRENGTH)
        step = this.stepAt(square, random.share() * total);
      const to = this.destinations[square * STEPS + step];
      foes[to * REPLIES + reply] = Math.min(MAX_STRENGTH, this.pileAfter(square, step, reply));
      foeFlags[to] |= 1 << reply;
    }
  }

  private stepAt(square: number, draw: number): number {
    const { odds } = this.battle;
    let reached = 0;
    for (let step = 1; step < STEPS; step++) {
      reached += odds[square * STEPS + step];
      if (draw < reached) return step;
    }
    return 0;
  }

  private pileAfter(square: number, step: number, reply: number): number {
    const { strengths, productions } = this.battle;
    const piece = Math.min(MAX_STRENGTH, strengths[square] + (step === 0 ? productions[square] : 0));
    return piece + this.foes[this.destinations[square * STEPS + step] * REPLIES + reply];
  }

  private sumDamage(square: number): void {
    const { destinations, foes, foeFlags, damage, threatFlags } = this;
    const first = square * REPLIES;
    for (let step = 0; step < STEPS; step++) {
      const near = destinations[square * STEPS + step];
      if (foeFlags[near] === 0) continue;
      if (threatFlags[square] === 0) damage.fill(this.grounds[square], first, first + REPLIES);
      threatFlags[square] |= foeFlags[near];
      for (let reply = 0; reply < REPLIES; reply++) {
        damage[first + reply] = Math.min(MAX_STRENGTH, damage[first + reply] + foes[near * REPLIES + reply]);
      }
    }
  }

  /** A piece that the ground removes is no kill of ours. */
  private chargeGround(square: number): void {
    let flags = 0;
    for (let reply = 0; reply < REPLIES; reply++) {
      const left = Math.max(0, this.foes[square * REPLIES + reply] - this.grounds[square]);
      this.foes[square * REPLIES + reply] = left;
      if (left > 0) flags |= 1 << reply;
    }
    this.foeFlags[square] = flags;
  }
}
