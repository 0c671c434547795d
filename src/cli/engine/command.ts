import { fileURLToPath } from "node:url";
import type { Command } from "commander";
import { InputError } from "../../core/errors.js";
import type { Game } from "../../core/game.js";
import { loadGame } from "../../loader/games.js";
import { loadModule } from "../../loader/load-bot.js";
import { gameArgument } from "../shared/options.js";

/** A game names it by its URL, because it stands on the match loop, which a game's rules must not. */
interface OfficialModule {
  /** Stands in for the official program, given its arguments. Resolves to its exit status. */
  runEngine(game: Game, args: readonly string[]): Promise<number>;
}

export function define(command: Command): void {
  command
    .addArgument(gameArgument())
    .argument(
      "[official...]",
      "the official program's flags and bot commands; `engine <game> --help` lists them",
    )
    .passThroughOptions()
    .action(async (game: string, args: string[]): Promise<void> => {
      const chosen = await loadGame(game);
      if (chosen.engine === undefined)
        throw new InputError(`${chosen.title} has no official engine; use play`);
      const { runEngine } = await loadEngine(chosen.engine);
      process.exitCode = await runEngine(chosen, args);
    });
}

async function loadEngine(url: URL): Promise<OfficialModule> {
  if (!url.href.endsWith("ts")) return import(url.href);
  const [{ bundleModule }, path] = [await import("../../loader/bundle-module.js"), fileURLToPath(url)];
  return (await loadModule({ path, code: await bundleModule(path) })) as unknown as OfficialModule;
}
