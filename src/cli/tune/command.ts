import type { Command } from "commander";
import type { TuneOptions, TuneReport } from "../../arena/tune/tune.js";
import { TUNE_DEFAULTS, TUNE_OPTIONS, tune } from "../../arena/tune/tune.js";
import { printable, shellQuote } from "../../core/text.js";
import { print, printTable } from "../../io/terminal.js";
import { attendance, report } from "../shared/attendance.js";
import type { Flags } from "../shared/options.js";
import { contestArgument, numberAs } from "../shared/options.js";
import { percent, printComparison, printRun } from "../shared/print-run.js";
import { addRunOptions, againstOption, fieldOption, freshOption } from "../shared/run-flags.js";

export function define(command: Command): void {
  command
    .addArgument(contestArgument())
    .argument(
      "<bot>",
      "a bundled bot, module or bot file (.json) with parameters; bot.ts+name=5 starts from there",
    )
    .option("--games <count>", "games to tune with", numberAs(TUNE_OPTIONS.games), TUNE_DEFAULTS.games)
    .option(
      "--confirm <count>",
      "games that test the result (default: a quarter as many)",
      numberAs(TUNE_OPTIONS.confirm),
    )
    .option("--only <name...>", "the parameters to move (default: all)")
    .option("--from-middle", "start them from the middle of their ranges, not from their values")
    .option("--margin", "score a game also by how far ahead each side ended, in units or score")
    .option(
      "--nudge <share>",
      "how far a round's two sides stand from the values, as a share of each range",
      numberAs(TUNE_OPTIONS.nudge),
      TUNE_DEFAULTS.nudge,
    )
    .addOption(fieldOption())
    .addOption(againstOption())
    .option(
      "--window <rounds>",
      "how many rounds may be under way at once",
      numberAs(TUNE_OPTIONS.window),
      TUNE_DEFAULTS.window,
    )
    .option("--out <file.json>", "where the values go (default: beside the results)")
    .addOption(freshOption());
  addRunOptions(command).action((game: string, bot: string, { json, ...flags }: Flags<TuneOptions>) =>
    report(json, tune({ ...flags, ...attendance(), game, bot }), (tuned: TuneReport): void =>
      printReport(bot, tuned),
    ),
  );
}

function printReport(bot: string, report: TuneReport): void {
  const { start, parameters, effects, confirmation, confirmed, out } = report;
  printTable(
    ["parameter", "start", "tuned", "higher against lower", "95% interval"],
    Object.keys(start).map((name: string): (string | number)[] => [
      name,
      start[name],
      parameters[name],
      percent(effects[name].score),
      effects[name].scoreInterval.map(percent).join(" to "),
    ]),
  );
  if (confirmation !== null) {
    print("");
    printComparison(confirmation);
    print(`\nThe gain is ${confirmed ? "confirmed" : "not confirmed"} on fresh seeds.`);
  }
  if (out !== null) print(`\nTo use the values, name the bot ${printable(shellQuote(`${bot}+${out}`))}`);
  printRun(report);
}
