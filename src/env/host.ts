import type { Sdk } from "../core/bot.js";
import type { Game } from "../core/game.js";
import type { MatchOptions } from "../core/match.js";
import type { Environment, Table, Task } from "../core/task.js";
import type { Backend } from "../core/tools.js";
import type { BotSource } from "../loader/bot-source.js";
import { loadGame } from "../loader/games.js";
import { isTameBot } from "../loader/load-bot.js";
import { environmentOf } from "../loader/load-task.js";
import { openOnThisThread, openSeat } from "../match/seats/create-seat.js";
import type { Seat } from "../match/seats/seat.js";
import { RefereedTable } from "./refereed-table.js";

/** What all of a host's games have in common. Plain data, which can be sent to a thread. */
export interface HostPlan extends Pick<MatchOptions, "size" | "map"> {
  readonly game: string;
  readonly backend: Backend;
}

/** A game between learners never waits, and a promise for each would cost a good part of its step. */
export type Eventually<T> = T | Promise<T>;

export function andThen<T, Next>(
  wait: Eventually<T>,
  next: (value: T) => Eventually<Next>,
): Eventually<Next> {
  return wait instanceof Promise ? wait.then(next) : next(wait);
}

/** Sets up games of a task, each on the cheapest table that its seats allow. */
export class Host {
  private constructor(
    private readonly plan: HostPlan,
    readonly task: Task,
    private readonly game: Game,
    private readonly environment: Environment,
    private readonly sdk: Sdk,
  ) {}

  static async open(plan: HostPlan, task: Task): Promise<Host> {
    const game = await loadGame(plan.game);
    return new Host(plan, task, game, await environmentOf(game), await game.sdk());
  }

  /** A null seat is played through the task. The bots that it starts go into `started`, for `dismiss`. */
  setTable(
    seats: readonly (BotSource | null)[],
    seed: number,
    started: Seat[],
    size: HostPlan["size"] = this.plan.size,
  ): Eventually<Table> {
    const { map, backend } = this.plan;
    const names = seats.map((source) => source?.name ?? "learner");
    const options = { names, seed, size, map, record: false };
    const hasBots = seats.some((source) => source !== null);
    const flatTable = hasBots ? undefined : this.environment.createTable?.(options, backend);
    if (flatTable) return flatTable;
    const match = this.game.createMatch(options);
    return andThen(hasBots ? this.openBots(seats, started) : (seats as (Seat | null)[]), (bots) => {
      const table = new RefereedTable(match, bots, this.task, this.sdk, backend);
      return andThen(table.step(), (): Table => {
        table.checkStarted(names);
        return table;
      });
    });
  }

  private async openBots(seats: readonly (BotSource | null)[], started: Seat[]): Promise<(Seat | null)[]> {
    await dismiss(started);
    const options = { backend: this.plan.backend, timeLimits: false };
    const bots: (Seat | null)[] = [];
    for (const source of seats) {
      let seat: Seat | null = null;
      if (source !== null) {
        const isTame = source.kind !== "command" && isTameBot(source);
        ({ seat } = await (isTame
          ? openOnThisThread(this.game, source, options)
          : openSeat(this.game, source, options)));
        started.push(seat);
      }
      bots.push(seat);
    }
    return bots;
  }
}

/** Ends the bots, and empties the list. */
export async function dismiss(bots: Seat[]): Promise<void> {
  await Promise.all(bots.splice(0).map((seat) => seat.close(null)));
}
