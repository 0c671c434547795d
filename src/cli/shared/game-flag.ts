import { readdirSync } from "node:fs";
import { basename, dirname } from "node:path";
import { statOf } from "../../io/files.js";
import { MODULE_FILE } from "../../loader/bot-source.js";

/** Where a replay comes first, a module before it is its game: `view ./game.ts a.json`. Takes the command's own arguments. */
export function withGameFlag(args: readonly string[]): readonly string[] {
  const [first = ""] = args;
  const isGame = MODULE_FILE.test(first) && !first.startsWith("-") && !isWholeFolder(args);
  return isGame ? ["--game", ...args] : args;
}

/** As in `verify download/*`, where the shell and not the user has put a script first. */
function isWholeFolder(args: readonly string[]): boolean {
  const [first, second = ""] = args;
  const comesFirst = first < second || first.localeCompare(second) < 0;
  if (!comesFirst || !statOf(first)?.isFile()) return false;
  const prefix = first.slice(0, -basename(first).length);
  const given = new Set(args);
  return readdirSync(dirname(first)).every((name) => name.startsWith(".") || given.has(prefix + name));
}
