import { HostProcess } from "./host-process.js";
import { playIsolated } from "./isolation.js";
import { fromReply, type Job, type Played, type Pool } from "./job.js";
import { importGame } from "./play-job.js";
import type { Inquiry, Inspection } from "./thread.js";

/** Plays games on this machine's cores, one thread to a game. */
export class LocalPool implements Pool {
  readonly capacity: number;
  private readonly registryUrl: string;
  private host: HostProcess | null = null;

  constructor(registryUrl: string, threads: number) {
    this.registryUrl = registryUrl;
    this.capacity = threads;
  }

  get residentBytes(): number {
    return this.host?.residentBytes ?? 0;
  }

  async play(job: Job): Promise<Played> {
    const reply = await this.liveHost().perform<Played>({ play: job });
    return reply === null
      ? playIsolated(await importGame(this.registryUrl, job.game), job)
      : fromReply(reply);
  }

  /** Loads a bot where it can do no harm. Rejects if it is no bot of this game, or is given a value it refuses. */
  async inspect(inquiry: Inquiry): Promise<Inspection> {
    const reply = await this.liveHost().perform<Inspection>({ inspect: inquiry });
    return reply === null ? { failure: "exited or hung on import" } : fromReply(reply);
  }

  async close(): Promise<void> {
    await this.host?.end();
  }

  private liveHost(): HostProcess {
    if (!this.host?.isAlive) this.host = new HostProcess(this.registryUrl, this.capacity);
    return this.host;
  }
}
