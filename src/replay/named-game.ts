import { basename, dirname, join, resolve, sep } from "node:path";
import { InputError } from "../core/errors.js";
import type { Game } from "../core/game.js";
import { printable } from "../core/text.js";
import { loadGame } from "../loader/games.js";
import { trustedModules } from "../loader/trusted-games.js";
import { shorten } from "../own-game/faults.js";
import type { Heading } from "../own-game/recording.js";

/** The game that a replay names: a trusted module in the working folder, or else the only one above or below it. */
export async function gameNamedBy({ game: name, module }: Heading, label: string): Promise<Game> {
  const here = resolve(".");
  const near = trustedModules(name).filter(
    (path: string): boolean =>
      basename(path) === module && (isWithin(here, path) || isWithin(dirname(path), here)),
  );
  const own = near.filter((path: string): boolean => dirname(path) === here);
  const choices = own.length > 0 ? own : near;
  const game = choices.length === 1 ? await loadGame(choices[0]) : null;
  if (game?.name === name) return game;
  const reason =
    choices.length > 1
      ? "and several modules here define that game"
      : "and opening it runs that game's module, which you have not used here";
  throw new InputError(
    `${label}: is a replay of ${printable(shorten(name))}, ${reason}; name it with --game`,
  );
}

function isWithin(folder: string, path: string): boolean {
  return join(path, sep).startsWith(join(folder, sep));
}
