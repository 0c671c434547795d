import { InputError, isErrorOf } from "../../core/errors.js";
import type { Game } from "../../core/game.js";
import type { Recipe, Sets, Space } from "../../core/learning.js";
import type { Signature, Task } from "../../core/task.js";
import { type TaskName, taskNamed } from "../../dataset/lesson.js";
import { loadGame } from "../../loader/games.js";
import { readTask, taskNames } from "../../loader/load-task.js";
import { checkFit } from "../../network/signature.js";
import { TASK_PRESETS } from "./presets.js";

export interface StepOptions {
  readonly game: string;
  /** A task's module, `default`, or a bundled bot that has one. Without it, one of the game's sets or its default task. */
  readonly task?: string;
  /** Gives every setting that is left out. The first by default. */
  readonly preset?: string;
  /** 1 by default. */
  readonly seed?: number;
}

/** What a step works on. */
export interface Subject {
  readonly game: Game;
  readonly task: Task;
  readonly name: TaskName;
  /** Only if the task is one of them. */
  readonly sets?: Sets;
  readonly recipe: Recipe;
  readonly seed: number;
}

/** A model or a dataset that the task must fit. */
export interface Given {
  readonly signature: Signature;
  /** Starts the message that refuses it. */
  readonly title: string;
}

/** Where the options name no task, that of the `given` is looked for among the kit's. */
export async function subjectOf(options: StepOptions & Partial<Space>, given?: Given): Promise<Subject> {
  const { preset, seed = 1, actions, listLength } = options;
  const game = await loadGame(options.game);
  const namesSet = (actions ?? listLength) !== undefined;
  const taskName = options.task ?? (given && !namesSet ? await kitTaskFor(game, given.signature) : undefined);
  const sets = taskName === undefined ? await game.sets?.() : undefined;
  if (namesSet && sets === undefined)
    throw new InputError("the task names the features and actions, so leave out --actions and --list-length");
  const presets = sets?.presets ?? TASK_PRESETS;
  const recipe = presetNamed(presets, preset ?? Object.keys(presets)[0]);
  const nameOf = async (): Promise<TaskName> => {
    if (sets === undefined) return { task: await readTask(game, taskName) };
    const usual = given ? sets.spaceOf(given.signature, given.title) : recipe;
    return { actions: actions ?? usual.actions, listLength: listLength ?? usual.listLength };
  };
  try {
    const name = await nameOf();
    const task = await taskNamed(game, name);
    if (given) checkFit(given.title, given.signature, task);
    return { game, task, name, sets, recipe, seed };
  } catch (error) {
    if (given === undefined || taskName !== undefined || namesSet || !isErrorOf(InputError, error))
      throw error;
    throw new InputError(`${error.message}; for a task of your own, add --task`, { cause: error });
  }
}

async function kitTaskFor(game: Game, { features }: Signature): Promise<string | undefined> {
  for (const name of taskNames(game)) {
    const task = await taskNamed(game, { task: await readTask(game, name) });
    if (task.features.name === features.name) return name;
  }
  return undefined;
}

function presetNamed(presets: Sets["presets"], name: string): Recipe {
  if (Object.hasOwn(presets, name.toLowerCase())) return presets[name.toLowerCase()];
  throw new InputError(`there is no preset "${name}" (choose from ${Object.keys(presets).join(", ")})`);
}

/** `defaults`, with whichever of its settings `given` has. */
export function overridden<T extends object>(defaults: T, given: Partial<NoInfer<T>>): T {
  const entries = Object.entries(defaults).map(([name, usual]: [string, unknown]): [string, unknown] => {
    const value = given[name as keyof T];
    return [name, value === undefined ? usual : value];
  });
  return Object.fromEntries(entries) as T;
}
