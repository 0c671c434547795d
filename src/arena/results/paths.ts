import { existsSync } from "node:fs";
import { basename, join } from "node:path";
import type { Contender } from "../contender.js";
import type { Referee } from "../pool/job.js";
import { firstChange } from "../same-bot.js";
import { hashOf } from "./fingerprint.js";
import type { Settings } from "./format.js";
import { readResults, type SavedResults } from "./read-results.js";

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

/** The first of `path`, `path-2` and so on that has games of these very bots, or else is free. */
export function pathForSameBots(
  path: string,
  bots: readonly Contender[],
  notify: (text: string) => void,
  mixedBots?: number,
  referee?: Referee,
): string {
  let notice: string | null = null;
  for (let number = 1; ; number++) {
    const candidate = number === 1 ? path : besideResults(path, `-${number}.jsonl`);
    if (!existsSync(candidate)) {
      if (notice !== null) notify(notice);
      return candidate;
    }
    const change = changeInFile(candidate, bots, mixedBots, referee);
    if (change === null) return candidate;
    notice = `playing anew, since ${candidate} holds games of another version of ${change}`;
  }
}

function changeInFile(
  path: string,
  bots: readonly Contender[],
  mixedBots?: number,
  referee?: Referee,
): string | null {
  if (bots.every(({ source }: Contender): boolean => source.kind === "bundled")) return null;
  let saved: SavedResults | null;
  try {
    saved = readResults(path, mixedBots);
  } catch {
    // Opening it names the damage, and --fresh may yet replace it.
    return null;
  }
  return saved && firstChange(saved, bots, referee);
}

/** The results file's path with another ending. */
export function besideResults(resultsPath: string, ending: string): string {
  return resultsPath.replace(/\.jsonl$/i, "") + ending;
}
