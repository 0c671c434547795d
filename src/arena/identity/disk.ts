import { type Dirent, readdirSync, readFileSync, type Stats } from "node:fs";
import { pathFrom } from "../../loader/command-line.js";
import { hashOf } from "../results/fingerprint.js";

export const ABSENT = "absent";
/** A larger file is known by its size and time, so that big weights do not slow the start. */
export const MAX_HASHED_BYTES: number = 16 * 2 ** 20;

const VERSION_CHARACTERS = 16;
/** Some file systems keep time this coarsely, so a second edit within it would leave the same stamp. */
const CLOCK_GRAIN_MS = 2000;
const MAX_REMEMBERED = 50_000;

/** Changes with any write, even of the same bytes. */
export function stampOf(stats: Stats | undefined): string {
  return stats === undefined ? ABSENT : `${stats.ino} ${stats.size} ${stats.ctimeMs}`;
}

export function shortHash(content: string | Uint8Array): string {
  return hashOf(content).slice(0, VERSION_CHARACTERS);
}

/** Reads a path again only after it has changed, so that a look after every game costs one `stat`. */
export function remembering<T>(
  read: (path: string, stats: Stats) => T,
  unreadable: T,
): (path: string, stats: Stats) => T {
  const known = new Map<string, { readonly stamp: string; readonly value: T }>();
  return (path: string, stats: Stats): T => {
    const stamp = stampOf(stats);
    const earlier = known.get(path);
    if (earlier?.stamp === stamp) return earlier.value;
    try {
      const isSettled = Date.now() - stats.ctimeMs > CLOCK_GRAIN_MS;
      const value = read(path, stats);
      if (known.size === MAX_REMEMBERED) known.clear();
      if (isSettled) known.set(path, { stamp, value });
      return value;
    } catch {
      return unreadable;
    }
  };
}

export const entriesOf: (folder: string, stats: Stats) => readonly Dirent[] = remembering(
  (folder: string): Dirent[] => readdirSync(folder, { withFileTypes: true }),
  [],
);

const contentOf: (path: string, stats: Stats) => string = remembering(
  (path: string, stats: Stats): string =>
    stats.size > MAX_HASHED_BYTES ? sizeAndTime(stats) : shortHash(readFileSync(path)),
  "unreadable",
);

export function sizeAndTime({ size, mtimeMs }: Stats): string {
  return shortHash(`${size} ${mtimeMs}`);
}

/** Equal for equal content. */
export function versionOf(path: string, stats: Stats | undefined): string {
  if (stats === undefined) return ABSENT;
  if (stats.isDirectory()) return "folder";
  // These describe the moment, and reading a pipe would wait or take a bot's input.
  return stats.isFile() && !/^\/(proc|sys|dev(?!\/shm))\//.test(path) ? contentOf(path, stats) : "stream";
}

/** How a results file names a path: from the current folder if it is inside, so that a project can move. */
export function keyOf(path: string): string {
  return pathFrom(".", path);
}
