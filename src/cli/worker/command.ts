import type { Command } from "commander";
import { workersOption } from "../shared/arena/flags.js";
import { notify, openLocalPool, parseQueueUrl, stopSignal } from "../shared/arena/machine.js";

export function define(command: Command): void {
  command
    .requiredOption("--queue <url>", "the Redis server; this machine runs whatever its queue holds")
    .addOption(workersOption())
    .action(async (flags: { queue: string; workers: number }): Promise<void> => {
      const url = parseQueueUrl(flags.queue);
      const { serveQueue } = await import("../../arena/queue/queue-worker.js");
      const pool = openLocalPool(flags.workers);
      try {
        await serveQueue(url, pool, stopSignal(), notify);
      } finally {
        await pool.close();
      }
    });
}
