import type { Command } from "commander";
import { printJson } from "../../io/terminal.js";
import { gameNamed } from "../../loader/games.js";
import type { RerunReplayOptions } from "../../rerun/rerun-replay.js";
import { rerunReplay } from "../../rerun/rerun-replay.js";
import type { Flags } from "../shared/options.js";
import * as options from "../shared/options.js";
import { guardAgainstStrayOutput } from "../shared/stray-output.js";
import { printRerunReport } from "./report.js";

export function define(command: Command): void {
  command
    .argument("<replay>", "a replay of any game, compressed or not")
    .argument("<bot>", "a bundled bot's name, a .ts or .js module, or a command line")
    .addOption(options.playerOption())
    .addOption(options.gameOption())
    .option("--turn <number>", "stop after this turn and show its orders", options.wholeNumber(1, 2 ** 31))
    .option("--save <file>", "save the last turn as a fixture for a test; a .gz name compresses it")
    .addOption(options.backendOption())
    .option("--no-time-limits", "let the bot think for as long as it likes (implied under a debugger)")
    .addOption(options.forceOption())
    .addOption(options.jsonOption())
    .action(async (path: string, bot: string, flags: Flags<RerunReplayOptions>): Promise<void> => {
      guardAgainstStrayOutput();
      const report = await rerunReplay(path, bot, flags);
      if (flags.json) printJson(report);
      else printRerunReport(await gameNamed(report.game), report, flags.turn);
      if (report.failure !== null) process.exitCode = 1;
    });
}
