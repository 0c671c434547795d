import * as v from "valibot";
import {
  BOTS,
  checkOptions,
  checkSeats,
  count,
  GAME_OPTIONS,
  type GameOptions,
  MAX_WORKERS,
  randomSeed,
  venueOf,
} from "../arena/options.js";
import { InputError } from "../core/errors.js";
import { LEARNER } from "../core/learning.js";
import type { Signature, Task } from "../core/task.js";
import { checkShape } from "../io/check-shape.js";
import { checkedTask, loadTask, readTask } from "../loader/load-task.js";
import { resolveBot } from "../loader/resolve-bot.js";
import { checkedActions } from "../runtime/task.js";
import { type Batch, BatchJoiner } from "./batch.js";
import { Shard, type ShardPlan } from "./shard.js";
import { ShardThread } from "./shard-thread.js";
import { stayAwake } from "./stay-awake.js";

export const MAX_BATCH_GAMES = 16_384;

export interface EnvOptions extends Pick<GameOptions, "game" | "size" | "map" | "backend"> {
  /** Each is "learner" or a `<bot>`. Two learners by default. */
  readonly seats?: readonly string[];
  /** How many are played side by side. 1 by default. */
  readonly games?: number;
  /** A task, or the path of its module. The game's default one if left out. */
  readonly task?: string | Task<never>;
  /** Cuts a game off after this turn, without telling its players or ranking them. */
  readonly maxTurns?: number;
  /** Threads, this one included. 1 by default. The games are the same with any number. */
  readonly workers?: number;
}

/** A batch of games. It is a `Signature`: that of its task. */
export class Env implements Signature {
  readonly features: Signature["features"];
  readonly actions: Signature["actions"];
  readonly maxUnits: number;
  /** The threads' come first, so that they are at work while this thread plays its own. */
  private readonly shards: readonly (Shard | ShardThread)[];
  private readonly joiner: BatchJoiner = new BatchJoiner();
  /** By shard. Null until a reset, and after an error, which leaves the games half stepped. */
  private rowCounts: number[] | null = null;
  private running: Promise<unknown> | null = null;
  private isClosed: boolean = false;

  constructor(
    /** The learners' seats in all games. */
    readonly slots: number,
    task: Task,
    shards: readonly (Shard | ShardThread)[],
  ) {
    this.features = { ...task.features };
    this.actions = { name: task.actions.name, count: task.actions.count };
    this.maxUnits = task.maxUnits;
    this.shards = shards;
  }

  /** Starts new games. The seed, random by default, decides every game until the next reset. */
  async reset(seed: number = randomSeed()): Promise<Batch> {
    this.checkReady();
    checkShape(v.object({ seed: GAME_OPTIONS.seed }), { seed });
    return this.run((shard) => shard.reset(seed));
  }

  /** Takes an action for each row of the last batch, and plays one turn of every game. */
  async step(actions: ArrayLike<number>): Promise<Batch> {
    this.checkReady();
    const { rowCounts } = this;
    if (rowCounts === null) throw new InputError("call reset() before step(), and again after an error");
    const rows = rowCounts.reduce((sum, more) => sum + more);
    const checked = checkedActions(actions, rows, this.actions.count);
    let end = 0;
    return this.run((shard, index) => {
      end += rowCounts[index];
      return shard.step(checked.slice(end - rowCounts[index], end));
    });
  }

  /** Ends its bots and threads. Safe to call twice. */
  async close(): Promise<void> {
    this.isClosed = true;
    await this.running;
    await Promise.all(this.shards.map((shard) => shard.close()));
  }

  private checkReady(): void {
    if (this.isClosed) throw new InputError("the environment is closed");
    if (this.running) throw new InputError("the last reset() or step() is still running; await it first");
  }

  private async run(
    call: (shard: Shard | ShardThread, index: number) => Batch | Promise<Batch>,
  ): Promise<Batch> {
    this.rowCounts = null;
    const startedAt = performance.now();
    const calls = this.shards.map(async (shard, index) => call(shard, index));
    if (calls.length > 1) stayAwake(startedAt);
    this.running = Promise.allSettled(calls);
    await this.running;
    this.running = null;
    const parts = await Promise.all(calls);
    this.rowCounts = parts.map(({ masks }) => masks.length);
    return parts.length === 1 ? parts[0] : this.joiner.join(parts);
  }
}

export async function createEnv(options: EnvOptions): Promise<Env> {
  checkOptions(
    options,
    {},
    {
      size: GAME_OPTIONS.size,
      map: GAME_OPTIONS.map,
      backend: GAME_OPTIONS.backend,
      maxTurns: GAME_OPTIONS.maxTurns,
      seats: BOTS,
      games: count(1, MAX_BATCH_GAMES),
      task: v.unknown(),
      workers: count(1, MAX_WORKERS),
    },
  );
  const { seats: names = [LEARNER, LEARNER], games = 1, maxTurns } = options;
  const workers = Math.min(options.workers ?? 1, games);
  const venue = await venueOf(options);
  const {
    game,
    conditions: { size, map, backend },
  } = venue;
  const learners = names.filter(isLearner).length;
  if (learners === 0) throw new InputError(`at least one seat must be "${LEARNER}"`);
  checkSeats(venue, names.length);

  const { task: given } = options;
  const isObject = given !== undefined && typeof given !== "string";
  const source = isObject ? undefined : await readTask(game, given);
  const task = isObject ? checkedTask(game, given, "task") : await loadTask(game, source);
  if (isObject && workers > 1)
    throw new InputError("task: more than one worker needs the path of its module");
  const seats = await Promise.all(
    names.map((name) => (isLearner(name) ? null : resolveBot(game.name, name))),
  );

  const firstOf = (shard: number): number => Math.floor((shard * games) / workers);
  const planOf = (shard: number): ShardPlan => {
    const share = { firstGame: firstOf(shard), games: firstOf(shard + 1) - firstOf(shard) };
    return { game: game.name, seats, size, map, maxTurns, backend, ...share };
  };
  const own = await Shard.open(planOf(workers - 1), task);
  const threads = Array.from(
    { length: workers - 1 },
    (_, shard) => new ShardThread({ plan: planOf(shard), source }, task.features.width),
  );
  return new Env(games * learners, task, [...threads, own]);
}

function isLearner(seat: string): boolean {
  return seat.toLowerCase() === LEARNER;
}
