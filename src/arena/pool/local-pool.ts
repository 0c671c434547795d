import { HostProcess } from "./host-process.js";
import { playIsolated } from "./isolation.js";
import { fromReply, type Job, type Played, type Pool, type Reply } from "./job.js";
import { importGame } from "./play-job.js";
import type { Inquiry, Inspection } from "./thread.js";

/** A bot that hung once is likely to again, so this many games go straight to interrupts. */
const WARY_GAMES = 100;

/** Plays games on this machine's cores, one thread to a game. */
export class LocalPool implements Pool {
  readonly capacity: number;
  private readonly registryUrl: string;
  private host: HostProcess | null = null;
  private waryGames: number = 0;

  constructor(registryUrl: string, threads: number) {
    this.registryUrl = registryUrl;
    this.capacity = threads;
  }

  get residentBytes(): number {
    return this.host?.residentBytes ?? 0;
  }

  /**
   * Each way of playing costs more than the one before, and is tried only if that one lost its thread:
   * with no interrupts, with them as in `play`, and with each module in a process of its own.
   */
  async play(job: Job): Promise<Played> {
    let reply: Reply<Played> | null = null;
    if (this.waryGames > 0) this.waryGames--;
    else {
      reply = await this.liveHost().perform({ play: job, interrupts: false });
      if (reply === null) this.waryGames = WARY_GAMES;
    }
    reply ??= await this.liveHost().perform({ play: job, interrupts: true });
    if (reply !== null) return fromReply(reply);
    return playIsolated(await importGame(this.registryUrl, job.game), job);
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
