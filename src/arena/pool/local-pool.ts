import { setMaxListeners } from "node:events";
import { fromReply, InputError } from "../../core/errors.js";
import type { BotSource, BundledSource, ModuleSource } from "../../loader/bot-source.js";
import { isTameBot } from "../../loader/load-bot.js";
import { playRefereed } from "../referee/play-refereed.js";
import type { Inquiry, Inspection, Job, Played, Pool } from "./job.js";
import type { Task } from "./player.js";
import { type Ending, PlayerProcess } from "./player-process.js";

/** After a game that had to be given up, its bots sit apart for a while, and longer each time. */
interface Suspicion {
  gamesLeft: number;
  readonly games: number;
}

const SUSPICION_GROWTH = 4;
const PATIENCE_GROWTH = 2;
/** Patience fades once the machine is calm again. */
const PATIENCE_DECAY = 0.9;
const MAX_PATIENCE = 100;
/** With each module in its own process, a game's process is lost only to something outside it. */
const MAX_LOST_PROCESSES = 3;

/**
 * Plays games on this machine's cores, each in a process that plays one game at a time. Modules first share
 * that process, which is fast. If that might not be the same as playing alone, the game is played again with
 * a process for each.
 */
export class LocalPool implements Pool {
  readonly capacity: number;
  private readonly notify: (text: string) => void;
  private readonly players: (PlayerProcess | null)[];
  private readonly freeSlots: number[];
  private readonly waiting: ((slot: number) => void)[] = [];
  /** By a module's code, or a bundled bot's name. */
  private readonly suspicions: Map<string, Suspicion> = new Map();
  private readonly told: Set<string> = new Set();
  private patience: number = 1;
  private readonly closing: AbortController = new AbortController();

  constructor(capacity: number, notify: (text: string) => void = (): void => {}) {
    this.capacity = capacity;
    this.notify = notify;
    this.players = Array(capacity).fill(null);
    this.freeSlots = [...this.players.keys()];
    setMaxListeners(0, this.closing.signal);
  }

  get residentBytes(): number {
    return this.players.reduce((sum, player) => sum + (player?.residentBytes ?? 0), 0);
  }

  play(job: Job): Promise<Played> {
    const { referee } = job;
    if (referee === undefined) return this.perform({ play: job }, job.bots, job.timeLimits);
    return this.inSlot(() => this.unlessClosed(() => playRefereed(job, referee, this.closing.signal)));
  }

  /** Loads a bot where it can do no harm. Rejects if it is no bot of this game, or is given a value it refuses. */
  inspect(inquiry: Inquiry): Promise<Inspection> {
    return this.perform({ inspect: inquiry }, [inquiry.bot], true);
  }

  async close(): Promise<void> {
    this.closing.abort();
    for (const player of this.players) player?.end();
  }

  private perform<Result>(task: Task, bots: readonly BotSource[], timeLimits: boolean): Promise<Result> {
    const modules = bots.filter((bot): bot is BundledSource | ModuleSource => bot.kind !== "command");
    return this.inSlot(async (slot: number): Promise<Result> => {
      if (this.mayShare(modules)) {
        const ending = await this.ask(slot, task, null, timeLimits);
        this.learnFrom(ending, modules);
        if ("reply" in ending) return fromReply(ending.reply) as Result;
      }
      return (await this.performApart(slot, task)) as Result;
    });
  }

  private async inSlot<Result>(work: (slot: number) => Promise<Result>): Promise<Result> {
    const slot = this.freeSlots.pop() ?? (await new Promise<number>((take) => this.waiting.push(take)));
    try {
      return await work(slot);
    } finally {
      const next = this.waiting.shift();
      if (next) next(slot);
      else this.freeSlots.push(slot);
    }
  }

  private async performApart(slot: number, task: Task): Promise<Played | Inspection> {
    for (let lost = 0, { patience } = this; lost < MAX_LOST_PROCESSES; ) {
      const ending = await this.ask(slot, task, patience, false);
      if (!("reply" in ending)) {
        lost++;
        continue;
      }
      const result = fromReply(ending.reply);
      if (result !== null) {
        this.patience = Math.max(1, this.patience * PATIENCE_DECAY);
        return result;
      }
      patience *= PATIENCE_GROWTH;
      if (patience > MAX_PATIENCE)
        throw new InputError("this machine is too busy to give the bots their time");
      this.patience = Math.max(this.patience, patience);
    }
    throw new InputError(`something ended a game's process ${MAX_LOST_PROCESSES} times in a row`);
  }

  private ask(slot: number, task: Task, patience: number | null, isWatched: boolean): Promise<Ending> {
    return this.unlessClosed((): Promise<Ending> => {
      const player = this.players[slot]?.isAlive ? this.players[slot] : new PlayerProcess();
      this.players[slot] = player;
      return player.perform({ task, patience }, isWatched);
    });
  }

  /** Once the pool is closed, tasks never settle. */
  private async unlessClosed<Result>(work: () => Promise<Result>): Promise<Result> {
    if (!this.closing.signal.aborted) {
      const result = await work();
      if (!this.closing.signal.aborted) return result;
    }
    return new Promise((): void => {});
  }

  private mayShare(modules: readonly (BundledSource | ModuleSource)[]): boolean {
    const wild = modules.filter((bot) => !isTameBot(bot));
    if (wild.length > 0) this.explain(wild, "can start processes or load code");
    const suspicions = modules.flatMap((bot) => this.suspicions.get(keyOf(bot)) ?? []);
    const current = suspicions.filter(({ gamesLeft }: Suspicion): boolean => gamesLeft > 0);
    for (const suspicion of current) suspicion.gamesLeft--;
    return wild.length === 0 && current.length === 0;
  }

  private learnFrom(ending: Ending, modules: readonly (BundledSource | ModuleSource)[]): void {
    const habit = "habit" in ending ? ending.habit : null;
    // Only a module has habits, but any bot can overrun.
    const suspects = modules.filter(({ kind }) => habit === null || kind === "module");
    if (habit !== null) this.explain(suspects, habit);
    for (const key of new Set(suspects.map(keyOf))) {
      const games = (this.suspicions.get(key)?.games ?? 1) * SUSPICION_GROWTH;
      if ("reply" in ending) this.suspicions.delete(key);
      else this.suspicions.set(key, { games, gamesLeft: games });
    }
  }

  private explain(bots: readonly BotSource[], habit: string): void {
    if (this.told.has(habit)) return;
    this.told.add(habit);
    const names = [...new Set(bots.map(({ name }: BotSource): string => name))].join(" or ");
    this.notify(`${names} ${habit}, so it gets a fresh process for each game, which is slower`);
  }
}

function keyOf(bot: BundledSource | ModuleSource): string {
  return bot.kind === "module" ? bot.code : bot.name;
}
