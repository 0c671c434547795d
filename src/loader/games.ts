// The only importer of the registry: everything else asks for a game here.
import type { Sdk } from "../core/bot.js";
import { InputError } from "../core/errors.js";
import type { Game, GameRegistry } from "../core/game.js";
import { games as bundledGames } from "../games/registry.js";

const games: Map<string, GameRegistry[string]> = new Map(Object.entries(bundledGames));

export function registerGame(name: string, load: GameRegistry[string]): void {
  games.set(name, load);
}

export function gameNames(): string[] {
  return [...games.keys()];
}

/** The registry's spelling of a `<game>` argument, without the cost of loading its referee. */
export function knownGame(name: string): string {
  if (games.has(name.toLowerCase())) return name.toLowerCase();
  throw new InputError(`there is no game "${name}" (choose from ${gameNames().join(", ")})`);
}

export async function loadGame(name: string): Promise<Game> {
  return (await (games.get(knownGame(name)) as GameRegistry[string])()).game;
}

/** Loads games only until one recognises the parsed JSON as its replay. */
export async function gameOfReplay(
  document: unknown,
  names: readonly string[] = gameNames(),
): Promise<Game | null> {
  for (const name of names) {
    const game = await loadGame(name);
    if (game.recognises(document)) return game;
  }
  return null;
}

/** What the game's `defineBot` gives every bot. */
export async function loadSdk(name: string): Promise<Sdk> {
  const { defineBot } = await import(`halyard/${knownGame(name)}`);
  return defineBot({ name, play: (): void => {} }).sdk;
}
