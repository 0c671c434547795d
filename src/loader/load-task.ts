import { InputError, messageOf } from "../core/errors.js";
import type { Game } from "../core/game.js";
import type { Environment, Task } from "../core/task.js";
import { bundleModule } from "./bundle-module.js";
import { loadModule } from "./load-bot.js";

/** A task module as it was when read, which any thread can run. */
export interface TaskSource {
  readonly path: string;
  readonly code: string;
}

export async function environmentOf(game: Game): Promise<Environment> {
  if (game.environment === undefined) throw new InputError(`${game.title} has no environment`);
  return game.environment();
}

export async function readTask(path: string): Promise<TaskSource> {
  return { path, code: await bundleModule(path) };
}

/** A module's task, or the game's default one. */
export async function loadTask(game: Game, source?: TaskSource): Promise<Task> {
  if (source === undefined) return (await environmentOf(game)).defaultTask;
  const exports = await loadModule(source).catch((error: unknown): never => {
    throw new InputError(`${source.path}: ${messageOf(error)}`, { cause: error });
  });
  return checkedTask(game, exports.default, source.path);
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
