import { existsSync } from "node:fs";
import { basename } from "node:path";
import { InputError } from "../core/errors.js";
import type { Game } from "../core/game.js";
import { printable } from "../core/text.js";
import { readText } from "../io/files.js";
import { MODULE_FILE } from "../loader/bot-source.js";
import { loadGame } from "../loader/games.js";
import { shorten } from "../own-game/faults.js";
import type { Heading } from "../own-game/recording.js";

const MAX_SOURCE_BYTES: number = 2 ** 26;

/**
 * The game whose module a replay names. A replay may come from anybody, so it can make nothing run but a
 * game that stands in the working folder itself.
 */
export async function gameInWorkingFolder({ game: name, module }: Heading, label: string): Promise<Game> {
  const isHere =
    module !== undefined && module === basename(module) && MODULE_FILE.test(module) && existsSync(module);
  const game =
    isHere && /\bdefineGame\b/.test(readText(module, MAX_SOURCE_BYTES)) ? await loadGame(module) : null;
  if (game?.name === name) return game;
  const advice = "whose module is not in this folder; name it with --game";
  throw new InputError(`${label}: is a replay of ${printable(shorten(name))}, ${advice}`);
}
