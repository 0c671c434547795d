import { once } from "node:events";
import { hostname } from "node:os";
import { type Job as BullJob, Worker } from "bullmq";
import type { Redis } from "ioredis";
import { packageVersion } from "../../backend/package-root.js";
import { InputError, toReply } from "../../core/errors.js";
import type { BotSource } from "../../loader/bot-source.js";
import { portableFingerprint } from "../identity/portable.js";
import { portableRefereeFingerprint } from "../identity/referee-files.js";
import type { Pool } from "../pool/job.js";
import { fingerprintCommand, hashOf } from "../results/fingerprint.js";
import { describeServer } from "./address.js";
import { connectToRedis, describeError, disconnectAfter } from "./connect.js";
import * as protocol from "./protocol.js";

/** A dead worker's games go to another after about this long. Locks are renewed off the games' threads. */
const LOCK_MS = 6000;
const STALL_CHECK_MS = 2000;
/** A game that has taken down this many workers ends its run. */
const MAX_STALLS = 10;
const CACHED_BOTS = 64;
/** After a failed command. BullMQ's own 15 s would leave a worker idle long after the server is back. */
const RETRY_MS = 1000;
/** A reply is kept only for a run that is still there, and from the worker that has held the job throughout. */
const STORE_REPLY = `if redis.call("EXISTS", KEYS[1]) == 1 and redis.call("GET", KEYS[2]) == ARGV[1] then
  redis.call("HSET", KEYS[1], ARGV[2], ARGV[3])
end`;
/** BullMQ's words for a job that was flushed, or given to another worker while this one was stopped. */
const LOST_JOB: RegExp =
  /could not renew lock|Missing (key|lock) for job|Lock mismatch|not in the active state/i;

/** Plays the queue's games in `pool` until `signal` stops it. Games under way then go to another worker. */
export async function serveQueue(
  url: URL,
  pool: Pool,
  signal: AbortSignal,
  notify: (text: string) => void,
): Promise<void> {
  const redis = await connectToRedis(url);
  const server = describeServer(url);
  const packs = new Map<string, string>();

  /** A job that ends without a reply is sent again by its run, with its bots. */
  const serve = async (
    job: BullJob<protocol.QueuedJob>,
    token = "",
  ): Promise<protocol.QueuedReply | null> => {
    const { data, id = "" } = job;
    const key = data.run === undefined ? null : protocol.runKey(data.run);
    if (key !== null && !(await redis.exists(key))) return null;
    const codes = await fetchPacks(data, redis, packs);
    if (key !== null && data.bots.some((bot) => bot.kind === "packed" && !codes.has(bot.hash))) return null;
    const reply = await toReply((): Promise<protocol.QueuedResult> => play(data, pool, codes));
    if (key === null) return reply;
    await redis.eval(STORE_REPLY, 2, key, `${worker.toKey(id)}:lock`, token, id, JSON.stringify(reply));
    return null;
  };
  const worker: Worker = new Worker(protocol.QUEUE_NAME, serve, {
    connection: redis,
    concurrency: pool.capacity,
    lockDuration: LOCK_MS,
    stalledInterval: STALL_CHECK_MS,
    maxStalledCount: MAX_STALLS,
    runRetryDelay: RETRY_MS,
  });

  let lastNews = "";
  const tell = (news: string): void => {
    if (news !== lastNews && !signal.aborted) notify(news);
    lastNews = news;
  };
  worker.on("error", (error: Error): void => {
    const cause = describeError(error);
    if (LOST_JOB.test(cause))
      tell("a game was taken from this worker, and its run will have it played again");
    // A failure to connect is told below, once.
    else if (!("syscall" in error || "errors" in error)) tell(`--queue: ${server}: ${cause}`);
  });
  redis.on("reconnecting", (): void => tell(`lost the connection to ${server}; waiting for it`));
  const announce = (): void => tell(`playing up to ${pool.capacity} game(s) at once for ${server}`);
  redis.on("ready", announce);
  announce();
  if (!signal.aborted) await once(signal, "abort");
  await disconnectAfter(redis, [worker.close(true)]);
}

async function play(
  job: protocol.QueuedJob,
  pool: Pool,
  codes: ReadonlyMap<string, string>,
): Promise<protocol.QueuedResult> {
  refuseOtherVersions(job);
  refuseOtherFiles(job);
  const played = await pool.play({ ...job, bots: job.bots.map((bot) => sourceOf(bot, codes)) });
  refuseOtherFiles(job);
  return protocol.toQueued(played);
}

function refuseOtherVersions({ version, halyard }: protocol.QueuedJob): void {
  if (version <= protocol.QUEUE_VERSION && halyard === packageVersion()) return;
  const own = `Halyard ${packageVersion()} (queue version ${protocol.QUEUE_VERSION})`;
  throw refusal(`runs ${own}, and the run has Halyard ${halyard} (queue version ${version})`);
}

function refuseOtherFiles({ version, bots, referee, refereeFingerprint }: protocol.QueuedJob): void {
  const lacks = (name: string): InputError =>
    refusal(`lacks the files of ${name} in ${process.cwd()}, or has other versions of them`);
  if (referee && portableRefereeFingerprint(referee) !== refereeFingerprint)
    throw lacks(`the referee "${referee.path}"`);
  const fingerprintOf = version === 1 ? fingerprintCommand : portableFingerprint;
  for (const bot of bots) {
    if (bot.kind !== "command" || fingerprintOf(bot.searched ?? bot.command) === bot.fingerprint) continue;
    throw lacks(`"${bot.command}"`);
  }
}

/** The job's packed files by hash, as far as the server has them whole. `cache` is in order of last use. */
async function fetchPacks(
  { bots }: protocol.QueuedJob,
  redis: Redis,
  cache: Map<string, string>,
): Promise<Map<string, string>> {
  const codes = new Map<string, string>();
  for (const bot of bots) {
    if (bot.kind !== "packed") continue;
    const code = cache.get(bot.hash) ?? (await redis.get(protocol.packedBotKey(bot.hash))) ?? "";
    if (!cache.delete(bot.hash) && hashOf(code) !== bot.hash) {
      // The run stores it anew once it is gone.
      await redis.del(protocol.packedBotKey(bot.hash));
      continue;
    }
    cache.set(bot.hash, code);
    codes.set(bot.hash, code);
    if (cache.size > CACHED_BOTS) cache.delete(cache.keys().next().value as string);
  }
  return codes;
}

function sourceOf(bot: protocol.QueuedBot, codes: ReadonlyMap<string, string>): BotSource {
  if (bot.kind === "command") return { kind: "command", name: bot.name ?? bot.command, command: bot.command };
  const { name, path, hash, parameters, backend } = bot;
  const code = codes.get(hash);
  if (code === undefined) throw refusal(`found the packed file of "${name}" missing or damaged`);
  return { kind: "module", name, path, code, parameters, backend };
}

function refusal(cause: string): InputError {
  return new InputError(`--queue: the worker on ${hostname()} ${cause}`);
}
