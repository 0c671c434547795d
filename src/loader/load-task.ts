import { existsSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { packageRoot } from "../backend/package-root.js";
import { BackendMismatch, InputError, isErrorOf, messageOf } from "../core/errors.js";
import type { Game } from "../core/game.js";
import type { Environment, Task } from "../core/task.js";
import { bundledBotFolder, bundledBotNames, MODULE_FILE } from "./bot-source.js";
import { bundleModule } from "./bundle-module.js";
import { loadModule } from "./load-bot.js";

/** A task module as it was when read, which any thread can run. */
export interface TaskSource {
  readonly path: string;
  readonly code: string;
}

const DEFAULT_TASK = "default";

export async function environmentOf(game: Game): Promise<Environment> {
  if (game.environment === undefined) throw new InputError(`${game.title} has no environment`);
  return game.environment();
}

/** The kit's tasks that an argument can name. */
export function taskNames(game: Game): string[] {
  const bots = bundledBotNames(game.name).filter((bot: string): boolean => existsSync(taskFileOf(game, bot)));
  return [DEFAULT_TASK, ...bots];
}

/** From a module's path or one of `taskNames`. The default task has no source. */
export async function readTask(game: Game, name: string = DEFAULT_TASK): Promise<TaskSource | undefined> {
  const word = name.toLowerCase();
  if (word === DEFAULT_TASK) return undefined;
  const names = taskNames(game);
  if (!names.includes(word) && !MODULE_FILE.test(name))
    throw new InputError(`task "${name}" is neither a module file nor one of: ${names.join(", ")}`);
  const path = names.includes(word) ? taskFileOf(game, word) : name;
  return { path, code: await bundleModule(path) };
}

function taskFileOf(game: Game, bot: string): string {
  return join(bundledBotFolder(game.name), bot, "task.js");
}

/** A module's task, or the game's default one. */
export async function loadTask(game: Game, source?: TaskSource): Promise<Task> {
  if (source === undefined) return (await environmentOf(game)).defaultTask;
  const exports = await loadModule(source).catch((error: unknown): never => {
    throw new InputError(`${source.path}: ${messageOf(error)}`, { cause: error });
  });
  return checkedTask(game, exports.default, source.path);
}

/** What an author's task threw, as bad input. It names the innermost place that is not the kit's. */
export function blameTask(path: string | undefined, error: unknown): unknown {
  if (path === undefined || isErrorOf(InputError, error) || isErrorOf(BackendMismatch, error)) return error;
  const places = (error as Error | undefined)?.stack?.match(/(?<=\n\s+)at .*:\d+:\d+\)?$/gm) ?? [];
  const kit = [join(packageRoot, "src"), join(packageRoot, "dist")].flatMap((folder) => [
    folder,
    pathToFileURL(folder).href,
  ]);
  const place = places.find((one) => !kit.some((folder) => one.includes(folder))) ?? places[0];
  return new InputError(`${path}: ${messageOf(error)}${place ? `, ${place}` : ""}`, { cause: error });
}

export function checkedTask(game: Game, value: unknown, subject: string): Task {
  const task = value as Partial<Task> | undefined;
  if (typeof task?.controlsOf !== "function") {
    throw new InputError(`${subject}: is not a task (expected "export default defineTask({ ... })")`);
  }
  if (task.game !== game.name)
    throw new InputError(`${subject}: is a task for ${task.game}, not ${game.name}`);
  return task as Task;
}
