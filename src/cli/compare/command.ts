import { type Command, Option } from "commander";
import type { CompareOptions, CompareReport } from "../../arena/compare/compare.js";
import { COMPARE_DEFAULTS, compare, MAX_ELO, MAX_LOSSES } from "../../arena/compare/compare.js";
import type { Loss } from "../../arena/compare/worst-losses.js";
import { print, printTable } from "../../io/terminal.js";
import { attendance, report } from "../shared/attendance.js";
import type { Flags } from "../shared/options.js";
import { gameArgument, wholeNumber } from "../shared/options.js";
import { printComparison, printRun } from "../shared/print-run.js";
import { addRunOptions, fieldOption, freshOption, gamesOption, numberBetween } from "../shared/run-flags.js";

export function define(command: Command): void {
  const usual = COMPARE_DEFAULTS;
  const gamesHelp = `games to play (default: ${usual.games}, or at most ${usual.sprtGames} with --sprt)`;
  command
    .addArgument(gameArgument())
    .argument("<a>", "the bot under test: a bundled bot, a module (bot.ts, bot.ts@HEAD~1) or a command line")
    .argument("<b>", "the bot to compare it with")
    .addOption(gamesOption("--games", gamesHelp, 1))
    .addOption(fieldOption())
    .option("--sprt", "stop as soon as a sequential test decides")
    .addOption(sprtOption("--elo0 <elo>", "the gain that H0 claims", usual.elo0, -MAX_ELO, MAX_ELO))
    .addOption(sprtOption("--elo1 <elo>", "the gain that H1 claims", usual.elo1, -MAX_ELO, MAX_ELO))
    .addOption(sprtOption("--alpha <chance>", "of accepting H1 when H0 is true", usual.alpha, 0, 0.5))
    .addOption(sprtOption("--beta <chance>", "of accepting H0 when H1 is true", usual.beta, 0, 0.5))
    .option(
      "--losses <count>",
      "how many of the worst losses to keep as replays",
      wholeNumber(0, MAX_LOSSES),
      usual.losses,
    )
    .addOption(freshOption());
  addRunOptions(command).action(
    (game: string, tested: string, rival: string, { json, ...flags }: Flags<CompareOptions>) =>
      report(
        json,
        compare({ sprt: false, ...flags, ...attendance(), game, bots: [tested, rival] }),
        printReport,
      ),
  );
}

function sprtOption(flag: string, description: string, usual: number, low: number, high: number): Option {
  return new Option(flag, description)
    .argParser(numberBetween(low, high))
    .default(usual)
    .implies({ sprt: true });
}

function printReport(report: CompareReport): void {
  printComparison(report);
  if (report.worstLosses.length > 0) {
    print("\nWorst losses");
    printTable(
      ["seed", "seat", "turns", "replay"],
      report.worstLosses.map(({ seed, seat, turns, replay }: Loss): (string | number)[] => [
        seed,
        seat,
        turns,
        replay ?? (report.finished ? "none: it went another way when played again" : "when the run ends"),
      ]),
    );
  }
  printRun(report);
}
