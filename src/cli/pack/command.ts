import type { Command } from "commander";
import { printable } from "../../core/text.js";
import { print, printError, printJson } from "../../io/terminal.js";
import type { PackOptions, PackReport } from "../../pack/pack.js";
import { pack } from "../../pack/pack.js";
import type { Flags } from "../shared/options.js";
import * as options from "../shared/options.js";

export function define(command: Command): void {
  command
    .addArgument(options.gameArgument())
    .argument("<bot>", "a bundled bot's name, or a .ts or .js module")
    .requiredOption("--out <file>", "the file to write; a .zip holds it as MyBot.js")
    .addOption(options.backendOption().default(undefined))
    .addOption(options.forceOption())
    .addOption(options.jsonOption())
    .action(async (game: string, bot: string, flags: Flags<PackOptions>): Promise<void> => {
      const report = await pack(game, bot, flags);
      if (flags.json) printJson(report);
      else if (report.ok) printReport(report);
      if (report.ok) return;
      printError(`halyard: ${printable(flags.out)} was not written, because ${report.trial.problem}`);
      process.exitCode = 1;
    });
}

function printReport({ out, bytes, backend, trial }: PackReport): void {
  print(printable(`Wrote ${out} (${Math.ceil((bytes ?? 0) / 1024)} KiB, ${backend} backend).`));
  print(`It played ${trial.turns} turns, and gave its first answer in ${Math.round(trial.firstReplyMs)} ms.`);
  for (const warning of trial.warnings) print(`Warning: the bot ${warning}`);
}
