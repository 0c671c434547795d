import { existsSync, readdirSync, statSync } from "node:fs";
import { basename, delimiter, extname, join, resolve } from "node:path";
import { packageRoot } from "../../backend/package-root.js";
import { InputError } from "../../core/errors.js";
import type { ParameterValues } from "../../core/parameters.js";
import type { Backend } from "../../core/tools.js";
import { readPackSettings } from "./pack-format.js";

interface Labelled {
  /** For reports, until the bot gives its own. */
  readonly name: string;
}

interface Configurable extends Labelled {
  readonly parameters?: ParameterValues;
  /** Takes precedence over the run's backend. */
  readonly backend?: Backend;
}

export interface BundledSource extends Configurable {
  readonly kind: "bundled";
}

export interface ModuleSource extends Configurable {
  readonly kind: "module";
  readonly path: string;
  /** The module and its own imports as they were when resolved; see `bundleModule`. */
  readonly code: string;
}

export interface CommandSource extends Labelled {
  readonly kind: "command";
  readonly command: string;
}

/** Plain data that can start a bot any number of times, on any thread. */
export type BotSource = BundledSource | ModuleSource | CommandSource;

const MODULE_FILE: RegExp = /\.[cm]?[jt]s$/i;
const ONE_WORD: RegExp = /^[^\s"'$;|&<>()~]+$/;

export function bundledBotFolder(game: string): string {
  return join(packageRoot, "dist", "bots", game);
}

export function bundledBotNames(game: string): string[] {
  const folder = bundledBotFolder(game);
  return existsSync(folder) ? readdirSync(folder).sort() : [];
}

/** Reads a `<bot>` argument: a bundled bot's name, a module's path, or else a command line. */
export async function resolveBot(game: string, argument: string): Promise<BotSource> {
  const bundled = bundledBotNames(game);
  if (bundled.includes(argument)) return { kind: "bundled", name: argument };
  if (MODULE_FILE.test(argument) && isFile(argument)) {
    const { bundleModule } = await import("./bundle-module.js");
    const name = basename(argument, extname(argument));
    const code = await bundleModule(argument);
    const backend = readPackSettings(code, argument)?.backend;
    return { kind: "module", name, path: resolve(argument), code, backend };
  }
  if (bundled.includes(argument.toLowerCase())) return { kind: "bundled", name: argument.toLowerCase() };
  if (argument.trim() === "" || (ONE_WORD.test(argument) && !isProgram(argument))) {
    const hint = `bundled bots of ${game}: ${bundled.join(", ")}`;
    throw new InputError(`bot "${argument}" is not a bundled bot, a module file or a program (${hint})`);
  }
  return { kind: "command", name: argument, command: argument };
}

function isProgram(word: string): boolean {
  if (word.includes("/")) return isFile(word);
  return (process.env.PATH ?? "")
    .split(delimiter)
    .some((folder: string): boolean => isFile(join(folder, word)));
}

function isFile(path: string): boolean {
  return existsSync(path) && statSync(path).isFile();
}
