import type { Task } from "../../core/task.js";
import { Thread } from "../../env/thread.js";
import type { TaskSource } from "../../loader/load-task.js";
import { Actor, type ActorPlan, type PlayedGame, type Round } from "./actor.js";

export interface CrewData {
  readonly plan: ActorPlan;
  readonly source?: TaskSource;
}

export interface CrewRequest {
  readonly round: Round;
  /** Shared: how many of the round's games have been begun. */
  readonly taken: Int32Array;
}

/** The threads that play the games, this one among them. */
export class Crew {
  private constructor(
    private readonly actor: Actor,
    private readonly threads: readonly Thread<CrewRequest, PlayedGame[]>[],
    private readonly games: number,
  ) {}

  static async open(data: CrewData, task: Task, workers: number): Promise<Crew> {
    const { games } = data.plan;
    const actor = await Actor.open(data.plan, task);
    const start = (): Thread<CrewRequest, PlayedGame[]> => new Thread("learn/ppo/worker.js", data);
    return new Crew(actor, Array.from({ length: Math.min(workers - 1, games) }, start), games);
  }

  /** The round's games in order, or null if it was stopped. This thread does `meanwhile` before it joins in. */
  async play(
    round: Round,
    signal?: AbortSignal,
    meanwhile?: () => Promise<void>,
  ): Promise<PlayedGame[] | null> {
    const taken = new Int32Array(new SharedArrayBuffer(4));
    const stop = (): void => void Atomics.store(taken, 0, this.games);
    signal?.addEventListener("abort", stop);
    if (signal?.aborted) stop();
    const join = async (): Promise<PlayedGame[]> => {
      await meanwhile?.();
      return this.actor.playShare(round, taken);
    };
    const shares = [...this.threads.map((thread) => thread.ask({ round, taken })), join().finally(stop)];
    // Even after an error every thread must come to rest, and end its bots.
    await Promise.allSettled(shares);
    signal?.removeEventListener("abort", stop);
    // Ctrl-C reaches the bots too, so these games cannot be trusted.
    if (signal?.aborted) return null;
    return (await Promise.all(shares)).flat().sort((one, other) => one.index - other.index);
  }

  async close(): Promise<void> {
    await Promise.all(this.threads.map((thread) => thread.end()));
  }
}
