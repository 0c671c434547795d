import { availableParallelism } from "node:os";
import type { PoolOptions } from "../options.js";
import { parseQueueUrl } from "../queue/address.js";
import type { Pool } from "./job.js";
import { LocalPool } from "./local-pool.js";

export async function openPool({ queue, workers, notify = (): void => {} }: PoolOptions): Promise<Pool> {
  if (queue === undefined) return openLocalPool({ workers, notify });
  const url = parseQueueUrl(String(queue));
  const { QueuePool } = await import("../queue/queue-pool.js");
  return QueuePool.open(url, notify);
}

export function openLocalPool({ workers = availableParallelism(), notify }: PoolOptions): LocalPool {
  const cores = availableParallelism();
  if (workers > cores) {
    notify?.(
      `warning: ${workers} bots will think at once on ${cores} core(s), which slows turns and can cause timeouts`,
    );
  }
  return new LocalPool(workers, notify);
}
