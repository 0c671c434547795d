import { Redis } from "ioredis";
import { InputError, messageOf } from "../../core/errors.js";

const CONNECT_LIMIT_MS = 4000;
const RECONNECT_MS = 1000;

/** The server without its password, for messages. */
export function describeServer(url: URL): string {
  return `${url.protocol}//${url.host}`;
}

/** Fails at once if the server cannot be reached. A connection that is lost later is retried only if asked. */
export async function connectToRedis(url: URL, options: { readonly reconnect: boolean }): Promise<Redis> {
  let wasReady = false;
  let cause = `no answer within ${CONNECT_LIMIT_MS / 1000} s`;
  const redis = new Redis(url.href, {
    lazyConnect: true,
    maxRetriesPerRequest: null,
    disconnectTimeout: 0,
    retryStrategy: (): number | null => (wasReady && options.reconnect ? RECONNECT_MS : null),
  });
  redis.on("error", (error: NodeJS.ErrnoException): void => {
    cause = messageOf(error) || String(error.code);
  });
  // Something that is not Redis may accept the connection and never answer.
  const timer = setTimeout((): void => redis.disconnect(), CONNECT_LIMIT_MS);
  try {
    await redis.connect();
    wasReady = true;
    return redis;
  } catch {
    redis.disconnect();
    throw new InputError(`--queue: cannot use Redis at ${describeServer(url)} (${cause})`);
  } finally {
    clearTimeout(timer);
  }
}
