import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { packageRoot } from "../backend/package-root.js";
import type { ParameterValues } from "../core/parameters.js";
import type { Backend } from "../core/tools.js";

interface Labelled {
  /** For reports, until the bot gives its own. */
  readonly name: string;
}

interface Configurable extends Labelled {
  readonly parameters?: ParameterValues;
  /** Takes precedence over the run's backend. */
  readonly backend?: Backend;
  /** The parameter files and the model that its settings named. */
  readonly settingFiles?: readonly string[];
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

export const MODULE_FILE: RegExp = /\.[cm]?[jt]s$/i;

export function bundledBotFolder(game: string): string {
  return join(packageRoot, "dist", "bots", game);
}

export function bundledBotNames(game: string): string[] {
  const folder = bundledBotFolder(game);
  return existsSync(folder) ? readdirSync(folder).sort() : [];
}
