// The process that holds the threads. It is not the run's own, because a thread that fills its heap
// often aborts its whole process, whatever its resource limits say.
import { Piscina } from "piscina";
import type { Reply } from "./job.js";
import { MEMORY_LIMIT_MIB } from "./memory-limit.js";
import type { Task, ThreadTask } from "./thread.js";

export interface HostRequest {
  readonly id: number;
  readonly task: Task;
}

export interface HostResponse {
  readonly id: number;
  /** Null if the thread died or hung. */
  readonly reply: Reply<unknown> | null;
  readonly residentBytes: number;
}

/** Longer than a turn in which every seat uses its whole limit. A false alarm costs only time. */
const STALL_MS = 12_000;
/** Once a game without interrupts is under way, nothing else will end an endless loop. */
const UNINTERRUPTED_STALL_MS = 3000;
const CHECK_MS = 1000;

const [registryUrl, threads]: string[] = process.argv.slice(2);
const pool: Piscina<ThreadTask, Reply<unknown>> = new Piscina({
  filename: new URL("thread.js", import.meta.url).href,
  maxThreads: Number(threads),
  minThreads: 0,
  idleTimeout: Number.POSITIVE_INFINITY,
  // An idle thread has to run its event loop, which collects the bots' processes.
  atomics: "disabled",
  recordTiming: false,
  resourceLimits: { maxOldGenerationSizeMb: MEMORY_LIMIT_MIB },
});
// Piscina replaces a thread that dies between games.
pool.on("error", (): void => {});

// The channel closes however the run ends, `kill -9` included.
const end = (): unknown => process.kill(process.pid, "SIGKILL");
process.on("disconnect", end);
if (!process.connected) end();
process.on("message", async ({ id, task }: HostRequest): Promise<void> => {
  const reply = await runWatched(task);
  process.send?.({ id, reply, residentBytes: process.memoryUsage.rss() } satisfies HostResponse);
});

async function runWatched(task: Task): Promise<Reply<unknown> | null> {
  const pulse = new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT));
  const stalled = new AbortController();
  const limitMs = "play" in task && !task.interrupts ? UNINTERRUPTED_STALL_MS : STALL_MS;
  let lastCount = 0;
  let stillMs = 0;
  const checkPulse = (): void => {
    const count = Atomics.load(pulse, 0);
    stillMs = count === lastCount ? stillMs + CHECK_MS : 0;
    lastCount = count;
    if (stillMs >= (count === 0 ? STALL_MS : limitMs)) stalled.abort();
  };
  const watch = "inspect" in task || task.play.timeLimits ? setInterval(checkPulse, CHECK_MS) : undefined;
  const reply = await pool
    .run({ task, registryUrl, pulse }, { signal: stalled.signal })
    .catch((): null => null);
  clearInterval(watch);
  return reply;
}
