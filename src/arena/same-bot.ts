import { type Contender, hasChanged } from "./contender.js";
import type { ResultsFile } from "./results/results-file.js";

/** Why the file's bot of this number may no longer be the one that played its games, or null if it is. */
export function changeIn(
  _results: ResultsFile,
  _number: number,
  bot: Contender,
  _named?: Contender,
): string | null {
  return hasChanged(bot) ? "a program that it names has changed" : null;
}
