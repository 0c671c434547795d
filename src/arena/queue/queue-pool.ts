import { randomUUID } from "node:crypto";
import { Queue, QueueEvents } from "bullmq";
import type { Redis } from "ioredis";
import { packageVersion } from "../../backend/package-root.js";
import { fromReply, InputError, isErrorOf } from "../../core/errors.js";
import type { BotSource, BundledSource, ModuleSource } from "../../loader/bot-source.js";
import { entryOf } from "../../loader/load-bot.js";
import { packBot } from "../../pack/pack-bot.js";
import { portableFingerprint } from "../identity/portable.js";
import { portableRefereeFingerprint } from "../identity/referee-files.js";
import type { Job, Played, Pool } from "../pool/job.js";
import { hashOf } from "../results/fingerprint.js";
import { describeServer, workerCommand } from "./address.js";
import { connectToRedis, describeError, disconnectAfter } from "./connect.js";
import * as protocol from "./protocol.js";

/** One attempt at a game. */
interface Ticket {
  isSent: boolean;
  /** Null if the job is gone and left no reply. */
  settle(reply: protocol.QueuedReply | null): void;
}

const POLL_MS = 500;
/** Patience is counted in polls, so that time in which this process was stopped or busy is held against nobody. */
const POLLS = { disconnected: 6, serverSilent: 30, idleNotice: 10, workersSilent: 60, noWorkers: 1200 };
/** Jobs beyond those being played, so that no worker waits for its next. */
const SPARE_JOBS = 4;
const MAX_ATTEMPTS = 10;
/** Renewed with every job, so only bots that nobody plays any more expire. */
const BOT_LIFETIME_SECONDS: number = 24 * 3600;
/** How long a killed run's replies stay, and its games are still played. */
const RUN_LIFETIME_SECONDS = 60;
const KEPT_EVENTS = 5000;

/**
 * Hands games to `halyard worker` processes through BullMQ. Its events only hasten things: they can be
 * trimmed or flushed before they are read, so each poll also looks at the jobs themselves.
 */
export class QueuePool implements Pool {
  capacity: number = SPARE_JOBS;
  readonly residentBytes: number = 0;
  private readonly run: string = randomUUID();
  private readonly url: URL;
  private readonly notify: (text: string) => void;
  private readonly pollMs: number;
  private readonly redis: Redis;
  private readonly queue: Queue<protocol.QueuedJob>;
  private readonly events: QueueEvents<protocol.QueuedReply | null>;
  private readonly poller: NodeJS.Timeout;
  private readonly tickets: Map<string, Ticket> = new Map();
  /** By code, or by a bundled bot's name. */
  private readonly packs: Map<string, Promise<{ text: string; hash: string }>> = new Map();
  /** Polls since the server last answered, since the connection was lost, and since a worker was last seen at work. */
  private silentPolls: number = 0;
  private disconnectedPolls: number = 0;
  private idlePolls: number = 0;
  /** Idle polls in a row at which a worker was connected. */
  private ignoredPolls: number = 0;
  private loss: protocol.QueuedReply | null = null;

  static async open(url: URL, notify: (text: string) => void, pollMs: number = POLL_MS): Promise<QueuePool> {
    return new QueuePool(await connectToRedis(url), url, notify, pollMs);
  }

  private constructor(redis: Redis, url: URL, notify: (text: string) => void, pollMs: number) {
    this.redis = redis;
    this.url = url;
    this.notify = notify;
    this.pollMs = pollMs;
    this.queue = new Queue(protocol.QUEUE_NAME, {
      connection: redis,
      streams: { events: { maxLen: KEPT_EVENTS } },
    });
    this.events = new QueueEvents(protocol.QUEUE_NAME, { connection: redis });
    // Whatever matters also fails a command or a poll.
    for (const emitter of [this.queue, this.events] as NodeJS.EventEmitter[]) emitter.on("error", () => {});
    this.events.on("completed", ({ jobId, returnvalue }) => {
      // A worker of another queue version can refuse only in this way.
      if (returnvalue) this.tickets.get(jobId)?.settle(returnvalue);
      else this.collect(jobId).catch((error) => this.fail(error));
    });
    this.events.on("failed", ({ jobId, failedReason }) =>
      this.tickets.get(jobId)?.settle(refusal(`the workers gave up on a game: ${failedReason}`)),
    );
    this.poller = setInterval((): void => this.tick(), pollMs);
  }

  async play(job: Job): Promise<Played> {
    for (let attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
      const reply = this.loss ?? (await this.attempt(job));
      if (reply !== null) return protocol.fromQueued(fromReply(reply));
    }
    const server = describeServer(this.url);
    throw new InputError(
      `--queue: ${server} lost a game ${MAX_ATTEMPTS} times; is its maxmemory-policy noeviction?`,
    );
  }

  async close(): Promise<void> {
    clearInterval(this.poller);
    const unwanted = [...this.tickets.keys()];
    this.tickets.clear();
    this.loss ??= refusal("the run is over");
    await disconnectAfter(this.redis, [
      this.redis.del(protocol.runKey(this.run)),
      ...unwanted.map((jobId) => this.queue.remove(jobId)),
      this.events.close(),
    ]);
  }

  private attempt(job: Job): Promise<protocol.QueuedReply | null> {
    const jobId = randomUUID();
    return new Promise((settle: Ticket["settle"], reject: (error: unknown) => void): void => {
      const ticket: Ticket = { isSent: false, settle };
      this.tickets.set(jobId, ticket);
      this.send(jobId, job).then(
        () => (ticket.isSent = true),
        (error) => (isErrorOf(InputError, error) ? reject(error) : this.fail(error)),
      );
    }).finally((): unknown => this.tickets.delete(jobId));
  }

  private async send(jobId: string, job: Job): Promise<void> {
    const bots = await Promise.all(
      job.bots.map((bot: BotSource): Promise<protocol.QueuedBot> => this.publish(job.game, bot)),
    );
    if (this.loss !== null) return;
    const queued = {
      ...job,
      bots,
      version: protocol.QUEUE_VERSION,
      halyard: packageVersion(),
      run: this.run,
      refereeFingerprint: job.referee && portableRefereeFingerprint(job.referee),
    };
    const options = { jobId, removeOnComplete: true, removeOnFail: true };
    await Promise.all([this.renewRun(), this.queue.add(job.game, queued, options)]);
  }

  private async publish(game: string, source: BotSource): Promise<protocol.QueuedBot> {
    if (source.kind === "command") {
      const { name, command, searched } = source;
      return {
        kind: "command",
        name,
        command,
        searched,
        fingerprint: portableFingerprint(searched ?? command),
      };
    }
    const { text, hash } = await this.pack(game, source);
    const key = protocol.packedBotKey(hash);
    const isStored = await this.redis.expire(key, BOT_LIFETIME_SECONDS);
    if (!isStored) await this.redis.set(key, text, "EX", BOT_LIFETIME_SECONDS);
    const { name, parameters, backend } = source;
    return { kind: "packed", name, path: entryOf(game, source), hash, parameters, backend };
  }

  /** Without its settings, so that all of a tuning's variants share one file. */
  private pack(game: string, source: BundledSource | ModuleSource): Promise<{ text: string; hash: string }> {
    const key = source.kind === "module" ? source.code : source.name;
    const pack =
      this.packs.get(key) ??
      packBot(game, { ...source, parameters: undefined, backend: undefined }).then(
        (text: string): { text: string; hash: string } => ({ text, hash: hashOf(text) }),
      );
    this.packs.set(key, pack);
    return pack;
  }

  private async renewRun(): Promise<void> {
    const script = 'redis.call("HSET", KEYS[1], "", ""); redis.call("EXPIRE", KEYS[1], ARGV[1])';
    await this.redis.eval(script, 1, protocol.runKey(this.run), RUN_LIFETIME_SECONDS);
  }

  /** For a job that has left the queue. */
  private async collect(jobId: string): Promise<void> {
    const ticket = this.tickets.get(jobId);
    if (ticket === undefined) return;
    const key = protocol.runKey(this.run);
    const [text] = await Promise.all([this.redis.hget(key, jobId), this.redis.hdel(key, jobId)]);
    this.idlePolls = this.ignoredPolls = 0;
    // On a slow link, a poll may wait long behind replays.
    this.silentPolls = Math.min(this.silentPolls, 1);
    ticket.settle(text === null ? null : JSON.parse(text));
  }

  private tick(): void {
    // With no game in the queue, the server may take as long as it likes to come back.
    if (this.tickets.size === 0 || this.loss !== null) return;
    const server = describeServer(this.url);
    this.disconnectedPolls = this.redis.status === "ready" ? 0 : this.disconnectedPolls + 1;
    if (this.disconnectedPolls > POLLS.disconnected) this.giveUp(`lost the connection to ${server}`);
    else if (this.silentPolls > POLLS.serverSilent) {
      this.giveUp(`${server} has not answered for ${this.duration(POLLS.serverSilent)}`);
    } else if (this.silentPolls++ === 0) {
      this.poll().then(
        () => (this.silentPolls = 0),
        (error) => this.fail(error),
      );
    }
  }

  private async poll(): Promise<void> {
    const { queue, redis } = this;
    await this.renewRun();
    const sent = [...this.tickets].filter(([, ticket]) => ticket.isSent);
    await Promise.all(
      sent.map(async ([jobId]) => (await redis.exists(queue.toKey(jobId))) || this.collect(jobId)),
    );

    // A stopped or dead worker's jobs stay active until another worker takes them, but their locks lapse.
    const locks = (await queue.getRanges(["active"], 0, -1)).map((jobId) => `${queue.toKey(jobId)}:lock`);
    const underWay = locks.length === 0 ? 0 : await redis.exists(locks);
    this.capacity = Math.ceil(1.5 * underWay) + SPARE_JOBS;
    if (underWay > 0) this.idlePolls = this.ignoredPolls = 0;
    // While bots are still being packed, the workers have nothing to ignore.
    else if (sent.length > 0) await this.noteIdleness();
  }

  private async noteIdleness(): Promise<void> {
    const command = workerCommand(this.url);
    if (++this.idlePolls === POLLS.idleNotice)
      this.notify(`waiting for a worker; start one with: ${command}`);
    this.ignoredPolls = (await this.hasWorkers()) ? this.ignoredPolls + 1 : 0;
    if (this.ignoredPolls > POLLS.workersSilent) {
      this.giveUp(`the workers are connected, but none has played for ${this.duration(POLLS.workersSilent)}`);
    } else if (this.idlePolls > POLLS.noWorkers) {
      this.giveUp(`no worker came in ${this.duration(POLLS.noWorkers)} (start one with: ${command})`);
    }
  }

  /** The list of clients covers every database, and a hosted server may keep it to itself. */
  private async hasWorkers(): Promise<boolean> {
    const workers = await this.queue.getWorkers().catch(() => []);
    return workers.some(({ db }) => Number(db) === this.redis.options.db);
  }

  private duration(polls: number): string {
    return `${(polls * this.pollMs) / 1000} s`;
  }

  private fail(error: unknown): void {
    this.giveUp(`cannot use Redis at ${describeServer(this.url)} (${describeError(error)})`);
  }

  private giveUp(cause: string): void {
    this.loss ??= refusal(`${cause}; the same command resumes the run`);
    for (const ticket of this.tickets.values()) ticket.settle(this.loss);
  }
}

function refusal(cause: string): protocol.QueuedReply {
  return { errorName: new InputError().name, message: `--queue: ${cause}` };
}
