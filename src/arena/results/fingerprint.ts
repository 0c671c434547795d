import { createHash } from "node:crypto";
import { accessSync, constants, readFileSync, type Stats, statSync } from "node:fs";
import { resolve } from "node:path";
import { shellWords } from "../../loader/command-line.js";

const PROGRAM_FILE: RegExp = /\.(?:[cm]?[jt]s|py[cz]?|rb|pl|php|lua|sh|jl|r|exs|jar|class|dll|exe|wasm)$/i;
const ANY_EXECUTE_BIT = 0o111;

/** By path, size and time of change, so that checking a program again costs one `stat`. */
const fileHashes: Map<string, string> = new Map();

export function hashOf(content: string | Uint8Array): string {
  return createHash("sha256").update(content).digest("hex");
}

/** Each word of a command line, as the path that it would be. */
export function pathsIn(command: string): string[] {
  let folder = ".";
  // Stored fingerprints were made with a backslash as an ordinary character.
  return shellWords(command.replaceAll("\\", "\0")).map(
    (text: string, index: number, words: string[]): string => {
      const word = text.replaceAll("\0", "\\");
      if (words[index - 1] === "cd") folder = resolve(folder, word);
      return resolve(folder, word);
    },
  );
}

/**
 * A hash of a command line and of the programs and scripts that it names, as ladders store it.
 * What those load is recorded beside the games, by `Watch`.
 */
export function fingerprintCommand(command: string): string {
  const hashes = pathsIn(command).map((path: string): string => (isProgram(path) ? hashFile(path) : ""));
  return hashOf([command, ...hashes].join("\n"));
}

function hashFile(path: string): string {
  const { size, ctimeMs } = statSync(path);
  const key = `${path} ${size} ${ctimeMs}`;
  const hash = fileHashes.get(key) ?? hashOf(readFileSync(path));
  fileHashes.set(key, hash);
  return hash;
}

/** False for a data file, which may be the bot's own log. */
export function isProgram(path: string): boolean {
  try {
    const stats: Stats = statSync(path);
    accessSync(path, constants.R_OK);
    return stats.isFile() && ((stats.mode & ANY_EXECUTE_BIT) !== 0 || PROGRAM_FILE.test(path));
  } catch {
    return false;
  }
}
