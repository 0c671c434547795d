import type { Command } from "commander";
import type { Game } from "../../core/game.js";
import { loadGame } from "../../loader/games.js";
import { gameArgument } from "../shared/options.js";

/** Found by folder, because it stands on the match loop, which a game's rules must not. */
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
      const { runEngine }: OfficialModule = await import(`../../games/${chosen.name}/official/run-engine.js`);
      process.exitCode = await runEngine(chosen, args);
    });
}
