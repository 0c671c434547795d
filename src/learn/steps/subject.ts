import { InputError } from "../../core/errors.js";
import type { Game } from "../../core/game.js";
import type { Learning } from "../../core/learning.js";
import type { Recipe } from "../../core/recipe.js";
import { learningOf } from "../../dataset/examples.js";
import { games } from "../../games/registry.js";

export interface StepOptions {
  readonly game: string;
  /** Gives every setting that is left out. The game's first by default. */
  readonly preset?: string;
  /** 1 by default. */
  readonly seed?: number;
}

export interface Subject {
  readonly game: Game;
  readonly learning: Learning;
  readonly recipe: Recipe;
  readonly seed: number;
}

export async function subjectOf({ game: name, preset, seed = 1 }: StepOptions): Promise<Subject> {
  const { game } = await named(games, "game", name)();
  const learning = await learningOf(game);
  const recipe = named(learning.presets, "preset", preset ?? Object.keys(learning.presets)[0]);
  return { game, learning, recipe, seed };
}

function named<T>(table: Readonly<Record<string, T>>, kind: string, name: string): T {
  if (Object.hasOwn(table, name.toLowerCase())) return table[name.toLowerCase()];
  throw new InputError(`there is no ${kind} "${name}" (choose from ${Object.keys(table).join(", ")})`);
}

/** `defaults`, with whichever of its settings `given` has. */
export function overridden<T extends object>(defaults: T, given: Partial<NoInfer<T>>): T {
  const entries = Object.entries(defaults).map(([name, usual]: [string, unknown]): [string, unknown] => {
    const value = given[name as keyof T];
    return [name, value === undefined ? usual : value];
  });
  return Object.fromEntries(entries) as T;
}
