import { unescape as decodeLeniently } from "node:querystring";
import { InputError } from "../../core/errors.js";

const DATABASE_PATH: RegExp = /^\/?\d*\/?$/;

/** Settings that ioredis reads from a query, and that cannot break the queue. */
const QUERY_SETTINGS: Readonly<Record<string, RegExp>> = {
  db: /^\d+$/,
  family: /^[046]$/,
  username: /^/,
  password: /^/,
};

/** A refusal repeats no part of the text: in a mistyped address, any part may be the password. */
export function parseQueueUrl(text: string): URL {
  const url = URL.canParse(text) ? new URL(text) : null;
  if (url === null || !isRedisAddress(url)) {
    const escaping = "in a password, write / ? # as %2F %3F %23";
    throw new InputError(`--queue: expected an address such as redis://:password@host:6379/0 (${escaping})`);
  }
  // ioredis throws on a percent sign that begins no escape.
  url.username = encodeURIComponent(decodeLeniently(url.username));
  url.password = encodeURIComponent(decodeLeniently(url.password));
  for (const name of ["username", "password"] as const) {
    url[name] ||= encodeURIComponent(url.searchParams.get(name) ?? "");
    url.searchParams.delete(name);
  }
  const database = url.pathname.replaceAll("/", "") || url.searchParams.get("db");
  url.pathname = database ? `/${database}` : "";
  url.searchParams.delete("db");
  return url;
}

/** The server and database, for messages. */
export function describeServer({ protocol, host, pathname }: URL): string {
  return `${protocol}//${host}${pathname}`;
}

/** What to run on another machine, but for the password. */
export function workerCommand(url: URL): string {
  const address = new URL(url);
  if (address.password !== "") address.password = "PASSWORD";
  const needsQuotes = /[?[]/.test(address.href);
  return `halyard worker --queue ${needsQuotes ? `"${address.href}"` : address.href}`;
}

function isRedisAddress({ protocol, hostname, pathname, hash, searchParams }: URL): boolean {
  const isKnown = ([name, value]: [string, string]): boolean =>
    Object.hasOwn(QUERY_SETTINGS, name) && QUERY_SETTINGS[name].test(value);
  const isPlain = hash === "" && DATABASE_PATH.test(pathname) && [...searchParams].every(isKnown);
  return /^rediss?:$/.test(protocol) && /^[\w.:[\]-]+$/.test(hostname) && isPlain;
}
