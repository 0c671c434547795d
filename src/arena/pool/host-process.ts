import { type ChildProcess, fork } from "node:child_process";
import type { HostRequest, HostResponse } from "./host.js";
import type { Reply } from "./job.js";
import type { Task } from "./thread.js";

type Settle = (reply: Reply<unknown> | null) => void;

/** The run's end of one `host.ts`. */
export class HostProcess {
  isAlive: boolean = true;
  residentBytes: number = 0;
  private readonly child: ChildProcess;
  private readonly ended: Promise<void>;
  private readonly waiting: Map<number, Settle> = new Map();
  private nextId: number = 0;

  constructor(registryUrl: string, threads: number) {
    // Detached, so that Ctrl-C reaches only the run, and is never mistaken for a bot's doing.
    this.child = fork(new URL("host.js", import.meta.url), [registryUrl, String(threads)], {
      detached: true,
      // A script given to `node -e` may use the pool, and Node refuses this flag of its for a file.
      execArgv: process.execArgv.includes("--input-type=module") ? [] : undefined,
      serialization: "advanced",
      stdio: ["ignore", "ignore", "ignore", "ipc"],
    });
    this.child.on("message", ({ id, reply, residentBytes }: HostResponse): void => {
      this.residentBytes = residentBytes;
      this.waiting.get(id)?.(reply);
      this.waiting.delete(id);
    });
    this.ended = new Promise((resolve: () => void): void => {
      const onEnd = (): void => {
        this.isAlive = false;
        for (const settle of this.waiting.values()) settle(null);
        resolve();
      };
      this.child.on("exit", onEnd).on("error", onEnd);
    });
  }

  /** Null if the task's thread, or the whole host, died or hung. */
  perform<T>(task: Task): Promise<Reply<T> | null> {
    return new Promise((settle: Settle): void => {
      const id = this.nextId++;
      this.waiting.set(id, settle);
      this.child.send({ id, task } satisfies HostRequest);
    }) as Promise<Reply<T> | null>;
  }

  /** Tasks under way never settle. */
  end(): Promise<void> {
    this.waiting.clear();
    this.child.kill("SIGKILL");
    return this.ended;
  }
}
