import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { blamingFile } from "../io/files.js";

const NO_REPLAY: RegExp = /\.(shard|part|jsonl|log|txt|md|html|notes\.json\.gz)$|(^|[\\/])\./i;

/**
 * The files at any depth of a folder that may be replays, by name; or the one file given. Where no name is a
 * replay's, the other files are tried, so that the error says what they are.
 */
export function replayFilesIn(folder: string): string[] {
  if (!blamingFile(folder, (): boolean => statSync(folder).isDirectory())) return [folder];
  const names = blamingFile(folder, (): string[] =>
    readdirSync(folder, { recursive: true, encoding: "utf8" }),
  );
  const likely = names.filter((name: string): boolean => !NO_REPLAY.test(name));
  return (likely.length > 0 ? likely : names)
    .sort()
    .map((name: string): string => join(folder, name))
    .filter((path: string): boolean => statSync(path, { throwIfNoEntry: false })?.isFile() === true);
}
