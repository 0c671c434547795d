import { type Command, InvalidArgumentError, Option } from "commander";
import { BACKENDS } from "../../core/tools.js";
import { printJson } from "../../io/terminal.js";
import type { ProfileOptions } from "../../profile/profile-replay.js";
import { DEFAULT_SLOWEST, profileReplay } from "../../profile/profile-replay.js";
import type { RunSummary } from "../../profile/summary.js";
import type { Flags } from "../shared/options.js";
import * as options from "../shared/options.js";
import { printProfileReport } from "./report.js";

const MAX_SLOWEST = 1000;

export function define(command: Command): void {
  command
    .argument("<replay>", "a replay of any game, compressed or not")
    .argument("<bot>", "a bundled bot's name, a .ts or .js module, or a command line")
    .argument("[baseline]", "a second bot, such as bot.ts@HEAD, for a table of what got slower")
    .addOption(options.playerOption())
    .addOption(options.gameOption())
    .addOption(
      new Option("--backend <name>", "only this backend (default: wasm beside ts)").choices(BACKENDS),
    )
    .option("--budget <ms>", "exit with 1 if a turn of the bot takes longer", parseBudget)
    .option(
      "--slowest <count>",
      "how many of the slowest turns to show alone",
      options.wholeNumber(0, MAX_SLOWEST),
      DEFAULT_SLOWEST,
    )
    .option("--no-sampling", "skip the second run of each backend, which finds the time by function")
    .option("--html <file>", "write a page with a flame graph and the time of each turn")
    .option("--cpuprofile <file>", "write the first backend's samples for Chrome DevTools or speedscope")
    .option("--trace <file>", "write a trace of the phases for Chrome DevTools or speedscope")
    .addOption(options.forceOption())
    .addOption(options.jsonOption())
    .action(
      async (
        path: string,
        bot: string,
        baseline: string | undefined,
        flags: Flags<ProfileOptions>,
      ): Promise<void> => {
        const report = await profileReplay(path, bot, { ...flags, baseline });
        if (flags.json) printJson(report);
        else printProfileReport(report);
        const hasFailed = (run: RunSummary): boolean => run.failure !== null || run.overBudget.length > 0;
        if (report.runs.some(hasFailed)) process.exitCode = 1;
      },
    );
}

function parseBudget(text: string): number {
  const milliseconds = Number(text.replace(/ms\s*$/i, ""));
  if (milliseconds > 0 && Number.isFinite(milliseconds)) return milliseconds;
  throw new InvalidArgumentError("Expected a number of milliseconds above 0, such as 50 or 2.5.");
}
