import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { packageRoot } from "../backend/package-root.js";
import type { ParameterTable, ParameterValues } from "../core/parameters.js";
import type { Backend } from "../core/tools.js";

interface Labelled {
  /** For reports, until the bot gives its own. */
  readonly name: string;
  /** The bot file, the parameter files and the model that its argument named. */
  readonly settingFiles?: readonly string[];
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
  /** From a bot file. */
  readonly declared?: {
    /** The command, with `{name}` where a value goes. */
    readonly template: string;
    /** With the values that `command` has. */
    readonly parameters: ParameterTable;
    /** Those that were set over the file's own. */
    readonly given?: ParameterValues;
  };
  /** Where the search for its files starts, if not from `command`. */
  readonly searched?: string;
  /** It is no bot, but an outside referee whose files are watched as a bot's are. */
  readonly isReferee?: boolean;
}

/** Plain data that can start a bot any number of times, on any thread. */
export type BotSource = BundledSource | ModuleSource | CommandSource;

export const MODULE_FILE: RegExp = /\.[cm]?[jt]s$/i;

export function bundledBotFolder(game: string): string {
  return join(packageRoot, "dist", "bots", game);
}

export function bundledBotNames(game: string): string[] {
  const folder = bundledBotFolder(game);
  return existsSync(folder) ? readdirSync(folder).sort() : [];
}
