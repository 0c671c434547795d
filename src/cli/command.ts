import type { Command } from "commander";
import type { GameRegistry } from "../core/game.js";

/** What each file in `commands/` exports. An action reports a failed check by setting `process.exitCode` to 1. */
export interface CommandModule {
  define(command: Command, registry: GameRegistry): void;
}
