// The game modules that this user has named in any command. A replay may choose among these and no others,
// since it may come from anybody, and with a folder of their files.
import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, realpathSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { statOf } from "../io/files.js";
import { cachePath, writeCache } from "./user-cache.js";

export function trustModule(game: string, path: string): void {
  const place = join(realpathSync(dirname(path)), basename(path));
  const entry = join(folderOf(game), keyOf(place));
  // Writing it again would empty it for a moment, under another command.
  if (!statOf(entry)?.size) writeCache(entry, place);
}

/** The absolute paths of those that defined this game, and are still there. */
export function trustedModules(game: string): string[] {
  const folder = folderOf(game);
  const entries = existsSync(folder) ? readdirSync(folder) : [];
  return entries.map((entry: string): string => readFileSync(join(folder, entry), "utf8")).filter(existsSync);
}

function folderOf(game: string): string {
  return cachePath("games", keyOf(game));
}

function keyOf(text: string): string {
  return createHash("sha256").update(text).digest("hex");
}
