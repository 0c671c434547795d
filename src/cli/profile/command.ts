import { type Command, Option } from "commander";
import { BACKENDS } from "../../core/tools.js";
import { printJson } from "../../io/terminal.js";
import type { ProfileOptions } from "../../profile/profile-replay.js";
import { profileReplay } from "../../profile/profile-replay.js";
import type { RunSummary } from "../../profile/summary.js";
import type { Flags } from "../shared/options.js";
import * as options from "../shared/options.js";
import { printProfileReport } from "./report.js";

export function define(command: Command): void {
  command
    .argument("<replay>", "a replay of any game, compressed or not")
    .argument("<bot>", "a bundled bot's name, a .ts or .js module, or a command line")
    .addOption(options.playerOption())
    .addOption(
      new Option("--backend <name>", "only this backend (default: wasm beside ts)").choices(BACKENDS),
    )
    .option("--trace <file>", "write a trace for Chrome DevTools or speedscope")
    .addOption(options.forceOption())
    .addOption(options.jsonOption())
    .action(async (path: string, bot: string, flags: Flags<ProfileOptions>): Promise<void> => {
      const report = await profileReplay(path, bot, flags);
      if (flags.json) printJson(report);
      else printProfileReport(report);
      if (report.runs.some((run: RunSummary): boolean => run.failure !== null)) process.exitCode = 1;
    });
}
