// The one place where a `<game>` argument becomes a game, and the only importer of the registry.
import { InputError } from "../core/errors.js";
import type { Game } from "../core/game.js";
import { games as bundledGames } from "../games/registry.js";
import { MODULE_FILE } from "./bot-source.js";
import { type GameModule, ownGames } from "./own-games.js";

/** Of the bundled games. */
export function gameNames(): string[] {
  return Object.keys(bundledGames);
}

/** The registry's spelling of a bundled game's name, without the cost of loading its referee. */
export function knownGame(name: string): string {
  if (gameNames().includes(name.toLowerCase())) return name.toLowerCase();
  if (/\.json$/i.test(name))
    throw new InputError(
      `${name}: is a referee file, which only play, compare, ladder, tune and ablate take`,
    );
  if (MODULE_FILE.test(name)) throw new InputError(`${name}: this command takes only a bundled game`);
  const choices = `choose from ${gameNames().join(", ")}, or give a module such as ./game.ts`;
  throw new InputError(`there is no game "${name}" (${choices})`);
}

/** Takes a bundled game's name, a module's path, or a module as another process read it. */
export async function loadGame(source: string | GameModule): Promise<Game> {
  if (typeof source === "string" && !MODULE_FILE.test(source))
    return (await bundledGames[knownGame(source)]()).default;
  const { loadGameModule } = await import("./game-module.js");
  return loadGameModule(source, gameNames());
}

/** The name in a game's replays and bots. A bundled game is not loaded for it. */
export async function nameOfGame(argument: string): Promise<string> {
  return MODULE_FILE.test(argument) ? (await loadGame(argument)).name : knownGame(argument);
}

/** By the name that it gives itself: the latest such module that this process has loaded, or a bundled game. */
export async function gameNamed(name: string): Promise<Game> {
  return ownGames().find(({ game }): boolean => game.name === name)?.game ?? loadGame(name);
}

/** The modules that this process has loaded, the latest first, and then the bundled games. */
export function gamesAtHand(): (Game | string)[] {
  return [...ownGames().map(({ game }): Game => game), ...gameNames()];
}

export async function asGame(game: Game | string): Promise<Game> {
  return typeof game === "string" ? loadGame(game) : game;
}

/** Loads games only until one recognises the parsed JSON as its replay. */
export async function gameOfReplay(
  document: unknown,
  candidates: readonly (Game | string)[] = gamesAtHand(),
): Promise<Game | null> {
  for (const candidate of candidates) {
    const game = await asGame(candidate);
    if (game.recognises(document)) return game;
  }
  return null;
}
