import { realpathSync } from "node:fs";
import { dirname, extname, join, resolve, sep } from "node:path";
import { packageRoot } from "../backend/package-root.js";
import { statOf } from "../io/files.js";
import { type BotSource, MODULE_FILE, type ModuleSource } from "../loader/bot-source.js";
import { shellWords } from "../loader/command-line.js";

const OTHER_PROGRAM_FILE: RegExp = /\.(py|rb|pl|php|lua|sh|jl|r|exs|java|class|jar|dll)$/i;
/** Finds the paths inside a word such as `--config=a.json`, `bot.ts+tuned.json` or `"python3 MyBot.py"`. */
const WITHIN_WORD: RegExp = /[\s"';&|<>()=+@:,]+/;
const IMPORTS_FS: RegExp = /halyardImport\("(node:)?fs\b/;
const QUOTED_FILE_NAME: RegExp = /(?<=["'`])[^"'`\n]{1,255}\.\w{1,16}(?=["'`])/g;

/** The files that a bot is known to be made of, or to read. Some of the paths may name nothing. */
export async function inputsOfBot(source: BotSource): Promise<readonly string[]> {
  const { settingFiles = [] } = source;
  if (source.kind === "command") {
    const named = pathsIn(`${source.command}\n${source.searched ?? ""}`);
    const modules = named.filter((path: string): boolean => MODULE_FILE.test(path) && isOwnFile(path));
    return [...settingFiles, ...named, ...(await Promise.all(modules.map(importsOf))).flat()];
  }
  if (source.kind === "bundled") return settingFiles;
  return [...settingFiles, ...(await importsOf(source.path)), ...filesReadBy(source)];
}

/** Imports in other languages cannot be followed, so a script may load any file of its language at or below its folder. */
export function mayBeImportedBy(source: BotSource, realPath: string): boolean {
  if (source.kind !== "command" || !OTHER_PROGRAM_FILE.test(realPath)) return false;
  const ending = extname(realPath);
  return (
    pathsIn(source.command)
      // `java MyBot` and `python3 -m MyBot` leave the ending out.
      .map((path: string): string => (path.endsWith(ending) ? path : path + ending))
      .some(
        (script: string): boolean =>
          statOf(script) !== undefined && realPath.startsWith(join(dirname(realpathSync(script)), sep)),
      )
  );
}

/** The kit's own code and bundled bots, which every command reads. */
export function isPartOfKit(realPath: string): boolean {
  return realPath.startsWith(join(realpathSync(packageRoot), "dist", sep));
}

function isOwnFile(path: string): boolean {
  return statOf(path)?.isFile() === true && !isPartOfKit(realpathSync(path));
}

/** Each word as a path from here, and from each folder that the line names, as after `cd`. */
function pathsIn(command: string): string[] {
  const words = shellWords(command).flatMap((word: string): string[] => [
    word,
    word.replace(/^[^=]*=/, ""),
    ...word.split(WITHIN_WORD),
  ]);
  const distinct = [...new Set(words)];
  const folders = distinct.filter((word: string): boolean => statOf(word)?.isDirectory() === true);
  return fromEach([".", ...folders], distinct);
}

/** What a module that can read files names in its code. */
function filesReadBy({ path, code }: ModuleSource): string[] {
  return IMPORTS_FS.test(code) ? fromEach([".", dirname(path)], code.match(QUOTED_FILE_NAME) ?? []) : [];
}

function fromEach(folders: readonly string[], names: readonly string[]): string[] {
  const paths = folders.flatMap((folder: string): string[] =>
    names.map((name: string): string => resolve(folder, name)),
  );
  return [...new Set(paths)];
}

async function importsOf(entry: string): Promise<readonly string[]> {
  const { buildBundle } = await import("../loader/bundle-module.js");
  try {
    return (await buildBundle(entry)).inputs;
  } catch {
    // Such as a bot from a git revision, whose copy of today is broken or gone.
    return [entry];
  }
}
