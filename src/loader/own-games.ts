// The games that this process has loaded from users' modules.
import type { Game } from "../core/game.js";

/** A game's module and its own imports as they were when read: plain data, for another process or machine. */
export interface GameModule {
  readonly path: string;
  readonly code: string;
}

export interface OwnGame {
  readonly game: Game;
  readonly module: GameModule;
  /** The files that it was made from, if it was read here. */
  readonly files: readonly string[];
}

const loaded: OwnGame[] = [];

/** The last used first. */
export function ownGames(): readonly OwnGame[] {
  return loaded;
}

export function noteOwnGame(own: OwnGame): void {
  const index = loaded.findIndex(({ game }: OwnGame): boolean => game === own.game);
  if (index >= 0) loaded.splice(index, 1);
  loaded.unshift(own);
}

/** Undefined for a bundled game. */
export function moduleOf(game: Game): GameModule | undefined {
  return loaded.find((own: OwnGame): boolean => own.game === game)?.module;
}
