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

/** A `Shard` on a thread of its own. */
export class ShardThread extends Thread<ThreadRequest, Batch> {
  constructor(data: ThreadData) {
    super("env/worker.js", data);
  }

  reset(seed: number): Promise<Batch> {
    return this.ask(seed);
  }

  step(actions: Uint8Array): Promise<Batch> {
    return this.ask(actions);
  }

  async close(): Promise<void> {
    await Promise.allSettled([this.ask(null)]);
    await this.end();
  }
}
