import { existsSync, readdirSync, statSync } from "node:fs";
import { basename, delimiter, dirname, extname, join, resolve } from "node:path";
import { InputError } from "../core/errors.js";
import { parseBotSettings } from "./bot-settings.js";
import type { BotSource, BundledSource, ModuleSource } from "./bot-source.js";
import { bundledBotNames, MODULE_FILE } from "./bot-source.js";
import { ownGames } from "./own-games.js";
import { readPackSettings } from "./pack-format.js";

const MODULE_AT_REVISION: RegExp = /^(.+?\.[cm]?[jt]s)@(.+)$/i;
const ONE_WORD: RegExp = /^[^\s"'$;|&<>()~]+$/;
const MODULE_PATH_WITH_SPACES: RegExp = /^([\p{L}\d_./-]+) [\p{L}\d_./ -]*\.[cm]?[jt]s$/iu;
const ANY_EXECUTE_BIT = 0o111;

/**
 * Reads a `<bot>` argument: a bundled bot's name or a module's path, perhaps with `@<git revision>` and then
 * `+<setting>`s; a bot file, perhaps with those; or else a command line.
 */
export async function resolveBot(game: string, argument: string): Promise<BotSource> {
  const bundled = bundledBotNames(game);
  const own = ownBotsOf(game);
  // A path may have a plus sign of its own, so the settings begin at the first one that follows a bot.
  for (const { index } of argument.matchAll(/\+|$/g)) {
    const text = argument.slice(0, index);
    const named = own.get(text.toLowerCase());
    const found = await findBot(named ?? text, bundled);
    const source = found && named ? { ...found, name: text.toLowerCase() } : found;
    if (source === null) continue;
    if (index === argument.length) return source;
    const { model, ...settings } = parseBotSettings(argument.slice(index + 1), argument);
    if (model === undefined) return { ...source, ...settings };
    if (MODULE_AT_REVISION.test(text) && !isFile(text))
      throw new InputError(`bot "${argument}": a bot at a git revision plays the model of that revision`);
    const { withModel } = await import("./with-model.js");
    return { ...(await withModel(game, source, model)), ...settings };
  }
  const declared = /\.json/i.test(argument) && (await import("./bot-file.js")).resolveBotFile(argument);
  if (declared) return declared;
  if (!couldRun(argument)) {
    const hint = isFile(argument)
      ? `to run this file, write a command such as "python3 MyBot.py" or "./MyBot"; unpack an archive first`
      : `bundled bots of ${game}: ${[...bundled, ...own.keys()].join(", ") || "none"}`;
    throw new InputError(`bot "${argument}" is not a bundled bot, a module file or a program (${hint})`);
  }
  return { kind: "command", name: argument, command: argument };
}

/** A user's game bundles the bots in the folder `bots` beside its module: `<name>.ts` or `<name>/index.ts`. */
function ownBotsOf(name: string): Map<string, string> {
  const path = ownGames().find(({ game }): boolean => game.name === name)?.module.path;
  const folder = path && join(dirname(path), "bots");
  if (!folder || !existsSync(folder) || isFile(folder)) return new Map();
  const named = readdirSync(folder).flatMap((entry: string): [string, string][] => {
    const files = MODULE_FILE.test(entry) ? [entry] : [join(entry, "index.ts"), join(entry, "index.js")];
    const file = files.map((each: string): string => join(folder, each)).find(isFile);
    return file === undefined ? [] : [[entry.replace(MODULE_FILE, "").toLowerCase(), file]];
  });
  return new Map(named);
}

async function findBot(
  text: string,
  bundled: readonly string[],
): Promise<BundledSource | ModuleSource | null> {
  if (bundled.includes(text.toLowerCase())) return { kind: "bundled", name: text.toLowerCase() };
  if (MODULE_FILE.test(text) && isFile(text)) {
    const { bundleModule } = await import("./bundle-module.js");
    return moduleSource(text, await bundleModule(text));
  }
  const [, path, revision] = MODULE_AT_REVISION.exec(text) ?? [];
  if (path === undefined || !(ONE_WORD.test(path) || isFile(path))) return null;
  const { bundleRevision } = await import("./git-revision.js");
  return moduleSource(path, await bundleRevision(path, revision));
}

function moduleSource(path: string, code: string): ModuleSource {
  const backend = readPackSettings(code, path)?.backend;
  return { kind: "module", name: basename(path, extname(path)), path: resolve(path), code, backend };
}

/** False for what is surely a mistyped bot, which as a command would only be ejected from every game. */
function couldRun(command: string): boolean {
  if (ONE_WORD.test(command)) return isProgram(command);
  const [, firstWord] = MODULE_PATH_WITH_SPACES.exec(command) ?? [];
  return firstWord === undefined ? command.trim() !== "" : firstWord === "exec" || isProgram(firstWord);
}

function isProgram(word: string): boolean {
  const folders = (process.env.PATH ?? "").split(delimiter);
  if (process.platform === "win32") return isWindowsProgram(word, folders);
  if (word.includes("/")) return isFile(word) && (statSync(word).mode & ANY_EXECUTE_BIT) !== 0;
  return folders.some((folder: string): boolean => isFile(join(folder, word)));
}

/** Windows has no execute bit: it goes by the extension, which a command may leave out. */
function isWindowsProgram(word: string, folders: readonly string[]): boolean {
  const extensions = (process.env.PATHEXT ?? ".EXE").toLowerCase().split(";");
  const names = extensions.map((end: string): string =>
    word.toLowerCase().endsWith(end) ? word : word + end,
  );
  return [".", ...folders].some((folder: string): boolean =>
    names.some((name: string): boolean => isFile(resolve(folder, name))),
  );
}

function isFile(path: string): boolean {
  return existsSync(path) && statSync(path).isFile();
}
