import { basename, join } from "node:path";
import { hashOf } from "./fingerprint.js";
import type { Settings } from "./format.js";

const RESULTS_FOLDER = "results";
const NAME_CHARACTERS = 24;

/** A file name from a few words. With `settings`, the same command finds it again and no other command does. */
export function defaultResultsPath(words: readonly string[], settings?: Settings): string {
  const parts = words.map((word: string): string =>
    basename(word)
      .replace(/[^a-z\d]+/gi, "_")
      .slice(0, NAME_CHARACTERS)
      .replace(/^_|_$/g, ""),
  );
  if (settings !== undefined) parts.push(hashOf(JSON.stringify(settings)).slice(0, 10));
  return join(RESULTS_FOLDER, `${parts.join("-")}.jsonl`);
}

/** The results file's path with another ending. */
export function besideResults(resultsPath: string, ending: string): string {
  return resultsPath.replace(/\.jsonl$/i, "") + ending;
}
