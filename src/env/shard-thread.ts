import type { TaskSource } from "../loader/load-task.js";
import type { Batch } from "./batch.js";
import type { ShardPlan } from "./shard.js";
import { Thread } from "./thread.js";

export interface ThreadData {
  readonly plan: ShardPlan;
  readonly source?: TaskSource;
}

/** A seed resets, actions step, and null closes. */
export type ThreadRequest = number | Uint8Array | null;

/** A reset's batch is in shared memory, where each step's then replaces it. Sending it anew would take longer. */
export type ThreadReply = Batch | { readonly rows: number; readonly warnings: readonly string[] };

/** A `Shard` on a thread of its own. */
export class ShardThread extends Thread<ThreadRequest, ThreadReply> {
  private first: Batch | null = null;

  constructor(
    data: ThreadData,
    private readonly width: number,
  ) {
    super("env/worker.js", data);
  }

  async reset(seed: number): Promise<Batch> {
    this.first = (await this.ask(seed)) as Batch;
    return this.first;
  }

  async step(actions: Uint8Array): Promise<Batch> {
    const { rows, warnings } = (await this.ask(actions)) as Exclude<ThreadReply, Batch>;
    const first = this.first as Batch;
    const features = new Float32Array(first.features.buffer, 0, rows * this.width);
    const masks = new Uint32Array(first.masks.buffer, 0, rows);
    return { ...first, features, masks, units: new Int32Array(first.units.buffer, 0, rows), warnings };
  }

  async close(): Promise<void> {
    await Promise.allSettled([this.ask(null)]);
    await this.end();
  }
}
