import { InputError } from "../../core/errors.js";
import type { Game } from "../../core/game.js";
import type { Learning, Recipe } from "../../core/learning.js";
import { learningOf } from "../../dataset/examples.js";
import { loadGame } from "../../loader/games.js";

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
  const game = await loadGame(name);
  const learning = await learningOf(game);
  const recipe = presetNamed(learning.presets, preset ?? Object.keys(learning.presets)[0]);
  return { game, learning, recipe, seed };
}

function presetNamed(presets: Learning["presets"], name: string): Recipe {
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
