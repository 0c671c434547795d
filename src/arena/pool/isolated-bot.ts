// One module bot of a job, as a process that speaks the game's protocol. See `playIsolated`.
import { readFileSync, writeSync } from "node:fs";
import { devNull } from "node:os";
import type { Bot } from "../../core/bot.js";
import type { BundledSource, ModuleSource } from "../../referee/bots/bot-source.js";
import { loadBot } from "../../referee/bots/load-bot.js";
import { IMPORT_LIMIT_MS } from "../../referee/create-seat.js";

import { serve } from "../../runtime/serve.js";
import type { Job } from "./job.js";
import { holdsTooManyBuffers } from "./memory-limit.js";

const [jobFile, seat]: string[] = process.argv.slice(2);
const job: Job<BundledSource | ModuleSource> = JSON.parse(readFileSync(jobFile, "utf8"));
const source: BundledSource | ModuleSource = job.bots[Number(seat)];

/** With the limits that the bot would have met on a thread. */
async function load(): Promise<Bot> {
  const bot = await loadBot(job.game, source, IMPORT_LIMIT_MS);
  let unfinishedTurns = 0;
  const play = (turn: unknown, memory: unknown): unknown => {
    if (holdsTooManyBuffers()) process.abort();
    if (unfinishedTurns++ === 3) {
      writeSync(process.stderr.fd, "hangs: it was stopped at the deadline turn after turn");
      process.exit(1);
    }
    // An interruption skips `finally` blocks.
    try {
      return bot.play(turn, memory);
    } finally {
      unfinishedTurns = 0;
    }
  };
  return { ...bot, play };
}

await serve(load, {
  backend: source.backend ?? job.backend,
  parameters: source.parameters,
  timeLimits: job.timeLimits,
  logPath: devNull,
}).catch((): never => process.exit(1));
process.exit(0);
