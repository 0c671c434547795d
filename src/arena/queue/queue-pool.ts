import { randomUUID } from "node:crypto";
import { Queue, QueueEvents } from "bullmq";
import type { Redis } from "ioredis";
import { packageVersion } from "../../backend/package-version.js";
import { InputError } from "../../core/errors.js";
import { packBot } from "../../pack/pack-bot.js";
import type { BotSource, BundledSource, ModuleSource } from "../../referee/bots/bot-source.js";
import { entryOf } from "../../referee/bots/load-bot.js";
import { fromReply, type Job, type Played, type Pool } from "../pool/job.js";
import { fingerprintCommand, hashOf } from "../results/fingerprint.js";
import { connectToRedis, describeServer } from "./connect.js";
import * as protocol from "./protocol.js";

type Settle = (reply: protocol.QueuedReply) => void;

const POLL_MS = 500;
const IDLE_POLLS_BEFORE_NOTICE = 10;
/** Jobs beyond those being played, so that no worker waits for its next. */
const SPARE_JOBS = 4;
/** Renewed with every job, so only bots that nobody plays any more expire. */
const BOT_LIFETIME_SECONDS: number = 24 * 3600;
/** Results pass through this stream, some of them with replays. */
const KEPT_EVENTS = 5000;

/** Hands games to `halyard worker` processes through BullMQ. */
export class QueuePool implements Pool {
  capacity: number = SPARE_JOBS;
  readonly residentBytes: number = 0;
  private readonly redis: Redis;
  private readonly queue: Queue<protocol.QueuedJob>;
  private readonly events: QueueEvents<protocol.QueuedReply>;
  private readonly poller: NodeJS.Timeout;
  private readonly waiting: Map<string, Settle> = new Map();
  /** By code, or by a bundled bot's name. */
  private readonly packs: Map<string, Promise<{ text: string; hash: string }>> = new Map();
  private idlePolls: number = 0;
  private loss: protocol.QueuedReply | null = null;

  static async open(url: URL, notify: (text: string) => void): Promise<QueuePool> {
    const redis = await connectToRedis(url, { reconnect: false });
    const [seconds] = await redis.time();
    return new QueuePool(redis, `${seconds}000-0`, describeServer(url), notify);
  }

  private constructor(redis: Redis, lastEventId: string, server: string, notify: (text: string) => void) {
    this.redis = redis;
    this.queue = new Queue(protocol.QUEUE_NAME, {
      connection: redis,
      streams: { events: { maxLen: KEPT_EVENTS } },
    });
    this.events = new QueueEvents(protocol.QUEUE_NAME, { connection: redis, lastEventId });
    const lose = (): void => {
      this.loss = refusal(`lost the connection to ${server}; the same command resumes the run`);
      for (const settle of this.waiting.values()) settle(this.loss);
    };
    redis.on("end", lose);
    this.queue.on("error", lose);
    this.events.on("error", lose);
    this.events.on("completed", (event: { jobId: string; returnvalue: protocol.QueuedReply }): void =>
      this.waiting.get(event.jobId)?.(event.returnvalue),
    );
    this.events.on("failed", (event: { jobId: string; failedReason: string }): void =>
      this.waiting.get(event.jobId)?.(refusal(`the workers gave up on a game: ${event.failedReason}`)),
    );
    const onIdle = (): void =>
      notify(`waiting for a worker; start one with: halyard worker --queue ${server}`);
    this.poller = setInterval((): unknown => this.poll(onIdle).catch(lose), POLL_MS);
  }

  async play(job: Job): Promise<Played> {
    const jobId = randomUUID();
    const reply = await new Promise((settle: Settle, reject: (error: unknown) => void): void => {
      this.waiting.set(jobId, settle);
      if (this.loss !== null) settle(this.loss);
      else this.send(jobId, job).catch(reject);
    }).finally((): unknown => this.waiting.delete(jobId));
    this.idlePolls = 0;
    const { outcome, replayBase64, rowsBase64 } = fromReply(reply);
    return { outcome, replay: fromBase64(replayBase64), rows: fromBase64(rowsBase64) };
  }

  async close(): Promise<void> {
    clearInterval(this.poller);
    const unwanted = [...this.waiting.keys()];
    this.waiting.clear();
    if (this.loss === null) {
      await Promise.allSettled(unwanted.map((jobId: string): Promise<number> => this.queue.remove(jobId)));
      await Promise.allSettled([this.events.close(), this.queue.close()]);
    }
    this.redis.disconnect();
  }

  private async send(jobId: string, job: Job): Promise<void> {
    const bots = await Promise.all(
      job.bots.map((bot: BotSource): Promise<protocol.QueuedBot> => this.publish(job.game, bot)),
    );
    const queued = { ...job, bots, version: protocol.QUEUE_VERSION, halyard: packageVersion() };
    await this.queue.add(job.game, queued, { jobId, removeOnComplete: true, removeOnFail: true });
  }

  private async publish(game: string, source: BotSource): Promise<protocol.QueuedBot> {
    if (source.kind === "command") {
      return { kind: "command", command: source.command, fingerprint: fingerprintCommand(source.command) };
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

  private async poll(onIdle: () => void): Promise<void> {
    const active = await this.queue.getActiveCount();
    this.capacity = Math.ceil(1.5 * active) + SPARE_JOBS;
    if (active === 0 && ++this.idlePolls === IDLE_POLLS_BEFORE_NOTICE) onIdle();
  }
}

function fromBase64(text?: string): Uint8Array | undefined {
  return text === undefined ? undefined : Buffer.from(text, "base64");
}

function refusal(cause: string): protocol.QueuedReply {
  return { errorName: new InputError().name, message: `--queue: ${cause}` };
}
