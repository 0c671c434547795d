import { once } from "node:events";
import { Worker } from "node:worker_threads";
import { fromReply, type Reply } from "../core/errors.js";
import type { TaskSource } from "../loader/load-task.js";
import { scriptPath } from "../processes/family.js";
import type { Batch } from "./batch.js";
import type { ShardPlan } from "./shard.js";

export interface ThreadData {
  readonly plan: ShardPlan;
  readonly source?: TaskSource;
}

/** A seed resets, actions step, and null closes. */
export type ThreadRequest = number | Uint8Array | null;

/** A `Shard` on a thread of its own. It keeps the process alive only while it is working. */
export class ShardThread {
  private readonly worker: Worker;
  private failure: unknown = null;

  constructor(workerData: ThreadData) {
    // The parent's flags may be ones that a file cannot be started with, such as --input-type.
    this.worker = new Worker(scriptPath("env/worker.js"), { workerData, execArgv: [] });
    this.worker.on("error", (error: unknown): void => {
      this.failure ??= error;
    });
    this.worker.on("exit", (status: number): void => {
      this.worker.emit("error", new Error(`a thread of the environment exited with status ${status}`));
    });
    this.worker.unref();
  }

  reset(seed: number): Promise<Batch> {
    return this.ask(seed);
  }

  step(actions: Uint8Array): Promise<Batch> {
    return this.ask(actions);
  }

  async close(): Promise<void> {
    await Promise.allSettled([this.ask(null)]);
    await this.worker.terminate();
  }

  private async ask(request: ThreadRequest): Promise<Batch> {
    if (this.failure !== null) throw this.failure;
    this.worker.ref();
    this.worker.postMessage(request);
    const [reply] = await once(this.worker, "message").finally(() => this.worker.unref());
    return fromReply(reply as Reply<Batch>);
  }
}
