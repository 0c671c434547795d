import type { Command } from "commander";
import { openLocalPool } from "../../arena/pool/open-pool.js";
import { parseQueueUrl } from "../../arena/queue/address.js";
import { notify, stopSignal } from "../shared/attendance.js";
import { workersOption } from "../shared/run-flags.js";

export function define(command: Command): void {
  command
    .requiredOption("--queue <url>", "the Redis server; this machine runs whatever its queue holds")
    .addOption(workersOption())
    .action(async (flags: { queue: string; workers?: number }): Promise<void> => {
      const url = parseQueueUrl(flags.queue);
      const { serveQueue } = await import("../../arena/queue/queue-worker.js");
      const pool = openLocalPool({ workers: flags.workers, notify });
      try {
        await serveQueue(url, pool, stopSignal(), notify);
      } finally {
        await pool.close();
      }
    });
}
