import type { Command } from "commander";
import type { Bot } from "../../core/bot.js";
import { InputError } from "../../core/errors.js";
import type { Backend } from "../../core/tools.js";
import { nameOfGame } from "../../loader/games.js";
import { loadBot } from "../../loader/load-bot.js";
import { resolveBot } from "../../loader/resolve-bot.js";
import { LOG } from "../../outputs/kinds.js";
import { type ForceOption, Outputs } from "../../outputs/outputs.js";
import { serve } from "../../runtime/serve.js";
import * as options from "../shared/options.js";

interface BotFlags extends ForceOption {
  readonly backend: Backend;
  readonly seed?: number;
  readonly log?: string;
  readonly timeLimits: boolean;
  readonly turnTime?: number;
}

export function define(command: Command): void {
  command
    .addArgument(options.gameArgument())
    .argument("<bot>", "a bundled bot's name, or a .ts or .js module")
    .addOption(options.backendOption())
    .addOption(options.seedOption("mixed into the bot's random numbers"))
    .option("--log <file>", "where the bot's own output goes (default: halyard-<process id>.log)")
    .option("--no-time-limits", "never interrupt the strategy")
    .addOption(options.turnTimeOption())
    .addOption(options.forceOption())
    .action(async (gameName: string, bot: string, flags: BotFlags): Promise<void> => {
      const game = await nameOfGame(gameName);
      const source = await resolveBot(game, bot);
      if (source.kind === "command") {
        throw new InputError(
          `bot "${bot}" is not a bundled bot or a module; a command line needs no wrapper`,
        );
      }
      const outputs = new Outputs({ force: flags.force, bots: [source], inputs: [] });
      if (flags.log !== undefined) await outputs.claim(flags.log, LOG);
      await serve((): Promise<Bot> => loadBot(game, source), {
        backend: source.backend ?? flags.backend,
        parameters: source.parameters,
        seed: flags.seed,
        timeLimits: flags.timeLimits,
        turnTimeMs: flags.turnTime,
        logPath: flags.log,
      });
    });
}
