import type { Command } from "commander";
import type { GameRegistry } from "../../core/game.js";
import { gameArgument, loadGame } from "../shared/options.js";

export function define(command: Command, registry: GameRegistry): void {
  command
    .addArgument(gameArgument(registry))
    .argument(
      "[official...]",
      "the official program's flags and bot commands; `engine <game> --help` lists them",
    )
    .passThroughOptions()
    .action(async (game: string, args: string[]): Promise<void> => {
      process.exitCode = await (await loadGame(registry, game)).runEngine(args);
    });
}
