import { createHash } from "node:crypto";
import { once } from "node:events";
import * as fs from "node:fs";
import { createServer, type Socket } from "node:net";
import { basename, dirname, resolve } from "node:path";
import { InputError } from "../../core/errors.js";
import { blamingFile } from "../../io/files.js";

type Release = () => void;

/** Fills a socket's address, which some versions of Node would pad and others not. */
const NAME_LENGTH = 107;
/** A flag of `open` on macOS and the BSDs, which Node passes on but does not name. */
const O_EXLOCK = 0x20;
const WATCH_INTERVAL_MS = 100;

/**
 * Keeps this machine's other runs off a file, until the returned function is called. The system holds the lock,
 * and so lets go of it however the holder ends. It covers the file's place in its folder, which outlasts a
 * replacement by rename, and the file itself, which a hard link reaches too.
 */
export async function lockFile(path: string): Promise<Release> {
  const held = new Map<string, Release | null>();
  const take = async (key: string): Promise<boolean> => {
    held.set(key, null);
    const release = await holdName(key);
    if (held.has(key)) held.set(key, release);
    else release?.();
    return release !== null;
  };
  // The file may be made, or replaced, only later.
  const follow = (stats: fs.BigIntStats): void => {
    if (stats.isFile() && !held.has(fileKey(stats))) take(fileKey(stats)).catch((): void => {});
  };
  const unlock = (): void => {
    fs.unwatchFile(path, follow);
    for (const release of held.values()) release?.();
    held.clear();
  };

  for (const key of blamingFile(path, (): string[] => keysOf(path))) {
    if (await take(key)) continue;
    unlock();
    throw new InputError(`${path}: another run is using it`);
  }
  fs.watchFile(path, { bigint: true, persistent: false, interval: WATCH_INTERVAL_MS }, follow);
  return unlock;
}

function keysOf(path: string): string[] {
  const stats = fs.statSync(path, { bigint: true, throwIfNoEntry: false });
  const folder = fs.realpathSync.native(dirname(path));
  if (fs.lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink())
    return keysOf(resolve(folder, fs.readlinkSync(path)));
  const { dev, ino } = fs.statSync(folder, { bigint: true });
  const name = process.platform === "linux" ? basename(path) : basename(path).normalize().toLowerCase();
  return [`place ${dev} ${ino} ${name}`, ...(stats ? [fileKey(stats)] : [])];
}

/** The time of birth tells a file from a deleted one whose number it was given. */
function fileKey({ dev, ino, birthtimeNs }: fs.BigIntStats): string {
  return `file ${dev} ${ino} ${birthtimeNs}`;
}

/** Null if somebody holds it already. */
async function holdName(key: string): Promise<Release | null> {
  const name = `halyard-${createHash("sha512").update(key).digest("hex")}`.slice(0, NAME_LENGTH);
  try {
    if (process.platform === "linux") return await listenAt(`\0${name}`);
    if (process.platform === "win32") return await listenAt(`\\\\.\\pipe\\${name}`);
    const { O_CREAT, O_NONBLOCK, O_RDONLY } = fs.constants;
    const descriptor = fs.openSync(`/tmp/${name}`, O_RDONLY | O_CREAT | O_NONBLOCK | O_EXLOCK);
    return (): void => fs.closeSync(descriptor);
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code === "EADDRINUSE" || code === "EAGAIN") return null;
    throw error;
  }
}

/** An abstract socket or a named pipe: neither is a file, so neither can be left behind. */
async function listenAt(address: string): Promise<Release> {
  const server = createServer((caller: Socket): unknown => caller.destroy()).unref();
  await once(server.listen({ path: address, exclusive: true }), "listening");
  return (): unknown => server.close();
}
