import { InputError } from "../core/errors.js";
import type { Game } from "../core/game.js";
import type { Selection, Space } from "../core/learning.js";
import type { Task } from "../core/task.js";
import type { BotSource } from "../loader/bot-source.js";
import { loadTask, type TaskSource } from "../loader/load-task.js";

/** A task as plain data: a module, or one of the game's sets, or with neither the game's default task. */
export interface TaskName extends Partial<Space> {
  readonly task?: TaskSource;
}

/** All that turning a game into rows needs, wherever it is played. */
export interface Lesson extends TaskName, Selection {
  /** The seats that may give rows. All by default. */
  readonly seats?: readonly number[];
  /** Is shown a seat's turns, and its orders stand in for the seat's. */
  readonly coach?: { readonly source: BotSource; readonly fingerprint: string };
}

export async function taskNamed(game: Game, { task, actions, listLength }: TaskName): Promise<Task> {
  if (actions === undefined || listLength === undefined) return loadTask(game, task);
  const sets = await game.sets?.();
  if (sets === undefined) throw new InputError(`${game.title} has no sets of actions`);
  return sets.taskOf({ actions, listLength });
}
