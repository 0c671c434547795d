import { once } from "node:events";
import { hostname } from "node:os";
import { type Job as BullJob, Worker } from "bullmq";
import type { Redis } from "ioredis";
import { packageVersion } from "../../backend/package-version.js";
import { InputError, messageOf } from "../../core/errors.js";
import type { BotSource } from "../../referee/bots/bot-source.js";
import { type Pool, toReply } from "../pool/job.js";
import { fingerprintCommand, hashOf } from "../results/fingerprint.js";
import { connectToRedis, describeServer } from "./connect.js";
import * as protocol from "./protocol.js";

/** A dead worker's games go to another after about this long. Locks are renewed off the games' threads. */
const LOCK_MS = 6000;
const STALL_CHECK_MS = 2000;
/** A game that has taken down this many workers ends its run. */
const MAX_STALLS = 10;
const CACHED_BOTS = 64;

/** Plays the queue's games in `pool` until `signal` stops it. Games under way then go to another worker. */
export async function serveQueue(
  url: URL,
  pool: Pool,
  signal: AbortSignal,
  notify: (text: string) => void,
): Promise<void> {
  const redis = await connectToRedis(url, { reconnect: true });
  const packs = new Map<string, string>();
  const play = async (job: protocol.QueuedJob): Promise<protocol.QueuedResult> => {
    refuseOtherVersions(job);
    const bots = await Promise.all(
      job.bots.map((bot: protocol.QueuedBot): Promise<BotSource> => sourceOf(bot, redis, packs)),
    );
    const { outcome, replay, rows } = await pool.play({ ...job, bots });
    return { outcome, replayBase64: toBase64(replay), rowsBase64: toBase64(rows) };
  };
  const worker = new Worker(
    protocol.QUEUE_NAME,
    ({ data }: BullJob<protocol.QueuedJob>): Promise<protocol.QueuedReply> =>
      toReply((): Promise<protocol.QueuedResult> => play(data)),
    {
      connection: redis,
      concurrency: pool.capacity,
      lockDuration: LOCK_MS,
      stalledInterval: STALL_CHECK_MS,
      maxStalledCount: MAX_STALLS,
    },
  );
  let lastProblem = "";
  worker.on("error", (error: Error): void => {
    if (messageOf(error) !== lastProblem) notify(`queue: ${messageOf(error)}`);
    lastProblem = messageOf(error);
  });
  notify(`playing up to ${pool.capacity} game(s) at once for ${describeServer(url)}`);
  if (!signal.aborted) await once(signal, "abort");
  if (redis.status === "ready") await worker.close(true);
  redis.disconnect();
}

function toBase64(bytes?: Uint8Array): string | undefined {
  return bytes && Buffer.from(bytes).toString("base64");
}

function refuseOtherVersions({ version, halyard }: protocol.QueuedJob): void {
  if (version === protocol.QUEUE_VERSION && halyard === packageVersion()) return;
  const own = `Halyard ${packageVersion()} (queue version ${protocol.QUEUE_VERSION})`;
  throw refusal(`runs ${own}, and the run has Halyard ${halyard} (queue version ${version})`);
}

async function sourceOf(
  bot: protocol.QueuedBot,
  redis: Redis,
  packs: Map<string, string>,
): Promise<BotSource> {
  if (bot.kind === "command") {
    const { command, fingerprint } = bot;
    if (fingerprintCommand(command) === fingerprint) return { kind: "command", name: command, command };
    throw refusal(`lacks the files of "${command}" in ${process.cwd()}, or has other versions of them`);
  }
  const { name, path, hash, parameters, backend } = bot;
  let code = packs.get(hash);
  if (code === undefined) {
    code = (await redis.get(protocol.packedBotKey(hash))) ?? "";
    if (hashOf(code) !== hash) throw refusal(`found the packed file of "${name}" missing or damaged`);
    if (packs.size === CACHED_BOTS) packs.clear();
    packs.set(hash, code);
  }
  return { kind: "module", name, path, code, parameters, backend };
}

function refusal(cause: string): InputError {
  return new InputError(`--queue: the worker on ${hostname()} ${cause}`);
}
