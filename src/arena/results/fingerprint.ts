import { createHash } from "node:crypto";
import { readFileSync, type Stats, statSync } from "node:fs";
import { resolve } from "node:path";

const SHELL_WORD: RegExp = /(?:"[^"]*"|'[^']*'|[^\s"';&|<>()])+/g;
const PROGRAM_FILE: RegExp = /\.(?:[cm]?[jt]s|py[cz]?|rb|pl|php|lua|sh|jl|r|exs|jar|class|dll|exe|wasm)$/i;
const ANY_EXECUTE_BIT = 0o111;

/** By path, size and time of change, so that checking a program after every game costs one `stat`. */
const fileHashes: Map<string, string> = new Map();

export function hashOf(content: string | Uint8Array): string {
  return createHash("sha256").update(content).digest("hex");
}

/** A hash of a command line and of the programs and scripts that it names. What they import is not seen. */
export function fingerprintCommand(command: string): string {
  const words = (command.match(SHELL_WORD) ?? []).map((word: string): string =>
    word.replace(/(["'])(.*?)\1/g, "$2"),
  );
  let folder = ".";
  const hashes = words.map((word: string, index: number): string => {
    if (words[index - 1] === "cd") folder = resolve(folder, word);
    return hashProgram(resolve(folder, word));
  });
  return hashOf([command, ...hashes].join("\n"));
}

/** Empty for anything else, since a data file on the command line may be the bot's own log. */
function hashProgram(path: string): string {
  try {
    const stats: Stats = statSync(path);
    if (!stats.isFile() || !(stats.mode & ANY_EXECUTE_BIT || PROGRAM_FILE.test(path))) return "";
    const key = `${path} ${stats.size} ${stats.ctimeMs}`;
    const hash = fileHashes.get(key) ?? hashOf(readFileSync(path));
    fileHashes.set(key, hash);
    return hash;
  } catch {
    return "";
  }
}
