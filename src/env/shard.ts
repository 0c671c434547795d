import { mixSeed } from "../core/random.js";
import type { Table, Task } from "../core/task.js";
import type { BotSource } from "../loader/bot-source.js";
import type { Seat } from "../match/seats/seat.js";
import { type Allocator, outcomeOf, Pilot, RowBuffer } from "../runtime/task.js";
import type { Batch } from "./batch.js";
import { andThen, dismiss, type Eventually, Host, type HostPlan } from "./host.js";

export interface ShardPlan extends HostPlan {
  /** Null for a learner. */
  readonly seats: readonly (BotSource | null)[];
  /** Which of the batch's games are this shard's. */
  readonly firstGame: number;
  readonly games: number;
  readonly maxTurns?: number;
}

/** One place in the batch, at which game follows game. */
interface Lane {
  /** How many games it has begun since the reset. */
  begun: number;
  seed: number;
  turnsPlayed: number;
  isDone: boolean;
  table: Table;
  bots: Seat[];
  /** By learner. */
  pilots: Pilot[];
  isOut: boolean[];
}

type Waiting = Eventually<void>;

/** The games of one thread. Each array of its batches starts a buffer that never changes. */
export class Shard {
  private readonly learnerSeats: readonly number[];
  private readonly rows: RowBuffer;
  private readonly lanes: Lane[];
  private readonly slots: Omit<Batch, "features" | "masks" | "units" | "warnings">;
  private warnings: string[] = [];
  private seed: number = 0;

  private constructor(
    private readonly plan: ShardPlan,
    private readonly host: Host,
    memory: Allocator,
  ) {
    this.learnerSeats = [...plan.seats.keys()].filter((seat) => plan.seats[seat] === null);
    const slots = plan.games * this.learnerSeats.length;
    this.rows = new RowBuffer(host.task, slots, memory);
    this.lanes = Array.from({ length: plan.games }, () => ({ bots: [] }) as unknown as Lane);
    this.slots = {
      counts: new Int32Array(new memory(4 * slots)),
      rewards: new Float32Array(new memory(4 * slots)),
      seeds: new Uint32Array(new memory(4 * slots)),
      terminated: new Uint8Array(new memory(slots)),
      truncated: new Uint8Array(new memory(slots)),
      ranks: new Uint8Array(new memory(slots)),
    };
  }

  static async open(plan: ShardPlan, task: Task, memory: Allocator = ArrayBuffer): Promise<Shard> {
    return new Shard(plan, await Host.open(plan, task), memory);
  }

  reset(seed: number): Batch | Promise<Batch> {
    this.seed = seed;
    for (const lane of this.lanes) lane.begun = 0;
    return this.advance((lane, index) => this.restart(lane, index));
  }

  /** `actions` has a valid one for each row, and may be changed. */
  step(actions: Uint8Array): Batch | Promise<Batch> {
    return this.advance((lane, index): Waiting => {
      if (lane.isDone) return this.restart(lane, index);
      lane.pilots.forEach((pilot, learner) => void (lane.isOut[learner] || pilot.act(actions)));
      return andThen(lane.table.step(), () => this.judge(lane, index));
    });
  }

  async close(): Promise<void> {
    await Promise.all(this.lanes.map(({ bots }) => dismiss(bots)));
  }

  private advance(work: (lane: Lane, index: number) => Waiting): Batch | Promise<Batch> {
    const { rewards, terminated, truncated, ranks } = this.slots;
    for (const array of [rewards, terminated, truncated, ranks]) array.fill(0);
    this.warnings = [];
    const waits: Promise<void>[] = [];
    try {
      this.lanes.forEach((lane, index): void => {
        const wait = work(lane, index);
        if (wait) waits.push(wait);
      });
    } catch (error) {
      waits.push(Promise.reject(error));
    }
    if (waits.length === 0) return this.observe();
    // Even after an error every game must come to rest, or it could start a bot after `close`.
    return Promise.allSettled(waits).then(async () => (await Promise.all(waits)) && this.observe());
  }

  private observe(): Batch {
    const { rows, slots, warnings } = this;
    rows.clear();
    let slot = 0;
    for (const { pilots, isOut, seed } of this.lanes) {
      for (let learner = 0; learner < pilots.length; learner++, slot++) {
        slots.counts[slot] = isOut[learner] ? 0 : pilots[learner].observe();
        slots.seeds[slot] = seed;
      }
    }
    // Spelt out, since spreading the two objects takes longer than the rules do.
    const { features, masks } = rows.observation();
    const { counts, rewards, seeds, terminated, truncated, ranks } = slots;
    const units = rows.units.subarray(0, rows.count);
    return { features, masks, units, counts, rewards, seeds, terminated, truncated, ranks, warnings };
  }

  private restart(lane: Lane, index: number): Waiting {
    const { seats, firstGame } = this.plan;
    lane.seed = mixSeed(this.seed, firstGame + index, lane.begun++);
    return andThen(this.host.setTable(seats, lane.seed, lane.bots), (table) =>
      this.seatLearners(lane, table),
    );
  }

  private seatLearners(lane: Lane, table: Table): void {
    lane.table = table;
    lane.turnsPlayed = 0;
    lane.isDone = false;
    lane.pilots = this.learnerSeats.map(
      (seat) => new Pilot(this.host.task, this.rows, table.controlsOf(seat)),
    );
    lane.isOut = this.learnerSeats.map(() => false);
  }

  /** A learner that is out waits for the others in its game, so that all its slots restart together. */
  private judge(lane: Lane, index: number): void {
    const { table, pilots, isOut } = lane;
    const { learnerSeats, slots } = this;
    const hasEnded = table.isOver || !learnerSeats.some((seat) => table.isPlaying(seat));
    lane.isDone = hasEnded || ++lane.turnsPlayed === this.plan.maxTurns;
    const ranks = hasEnded ? table.ranks() : null;
    learnerSeats.forEach((seat, learner): void => {
      const slot = index * learnerSeats.length + learner;
      if (!isOut[learner]) pilots[learner].controls = table.controlsOf(seat);
      if (!isOut[learner] || hasEnded)
        slots.rewards[slot] = pilots[learner].reward(ranks && outcomeOf(ranks, seat));
      isOut[learner] = hasEnded || !table.isPlaying(seat);
      slots.terminated[slot] = Number(hasEnded);
      slots.truncated[slot] = Number(lane.isDone && !hasEnded);
      slots.ranks[slot] = ranks?.[seat] ?? 0;
    });
    if (!lane.isDone) return;
    for (const warning of table.warnings?.() ?? []) this.warnings.push(`seed ${lane.seed}: ${warning}`);
  }
}
