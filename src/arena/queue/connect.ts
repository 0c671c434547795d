import { setTimeout as delay } from "node:timers/promises";
import { Redis } from "ioredis";
import { InputError, messageOf } from "../../core/errors.js";
import { describeServer } from "./address.js";
import { runKey } from "./protocol.js";

const CONNECT_LIMIT_MS = 4000;
const RECONNECT_MS = 500;
/** Finds a peer that vanished without closing the connection; the system's own default is two hours. */
const KEEP_ALIVE_MS = 10_000;
const FAREWELL_LIMIT_MS = 2000;

/** Fails at once if the server cannot be reached, or cannot hold a queue. A connection lost later is retried. */
export async function connectToRedis(url: URL): Promise<Redis> {
  let wasReady = false;
  let cause: unknown = null;
  const redis = new Redis(url.href, {
    lazyConnect: true,
    maxRetriesPerRequest: null,
    disconnectTimeout: 0,
    keepAlive: KEEP_ALIVE_MS,
    retryStrategy: (): number | null => (wasReady ? RECONNECT_MS : null),
  });
  redis.on("error", (error: Error): void => {
    cause ??= error;
  });
  // Something that is not Redis may accept the connection and never answer.
  const timer = setTimeout((): void => {
    cause ??= new Error(`no answer within ${CONNECT_LIMIT_MS / 1000} s`);
    redis.disconnect();
  }, CONNECT_LIMIT_MS);
  try {
    await redis.connect();
    // After a database that it cannot select, ioredis only emits an error, and goes on in database 0.
    if (cause !== null) throw cause;
    // A replica, or a user who may not write or run scripts, would otherwise fail only inside BullMQ.
    await redis.eval('return redis.call("DEL", KEYS[1])', 1, runKey("none"));
    wasReady = true;
    return redis;
  } catch (error) {
    redis.disconnect();
    throw new InputError(
      `--queue: cannot use Redis at ${describeServer(url)} (${describeError(cause ?? error)})`,
    );
  } finally {
    clearTimeout(timer);
  }
}

/** One line. A refusal from several addresses of one host has no message, and Redis may quote a command's arguments. */
export function describeError(error: unknown): string {
  const message = messageOf(error) || String((error as NodeJS.ErrnoException).code);
  return message.split(/\n|, with args | script: /)[0].trim();
}

/** Waits only briefly for `lastWords`, since the server may never answer. */
export async function disconnectAfter(redis: Redis, lastWords: readonly Promise<unknown>[]): Promise<void> {
  const limitMs = redis.status === "ready" ? FAREWELL_LIMIT_MS : 0;
  const limit = new AbortController();
  await Promise.race([Promise.allSettled(lastWords), delay(limitMs, null, { signal: limit.signal })]);
  limit.abort();
  redis.disconnect();
}
