import type { Command } from "commander";
import type { LadderOptions, LadderReport } from "../../arena/ladder/ladder.js";
import { LADDER_OPTIONS, ladder } from "../../arena/ladder/ladder.js";
import { DEFAULT_GAMES } from "../../arena/ladder/ladder-stage.js";
import { ladderTable } from "../../arena/ladder/table.js";
import { printable } from "../../core/text.js";
import { print, printTable } from "../../io/terminal.js";
import { attendance, report } from "../shared/attendance.js";
import type { Flags } from "../shared/options.js";
import { contestArgument, numberAs } from "../shared/options.js";
import { printIncidents, printRun } from "../shared/print-run.js";
import { addRunOptions } from "../shared/run-flags.js";

export function define(command: Command): void {
  command
    .addArgument(contestArgument())
    .argument("[bot...]", "bots to add; those of earlier runs are there already")
    .option(
      "--games <count>",
      `games to add; 0 only writes the reports (default: ${DEFAULT_GAMES}, and more while a newcomer may be first)`,
      numberAs(LADDER_OPTIONS.games),
    )
    .option(
      "--players <count>",
      "seats in each game (default: 2, or a referee file's fewest)",
      numberAs(LADDER_OPTIONS.players),
    )
    .option("--only", "play among the bots named here, and let the others rest")
    .option("--retire <name...>", "take these bots out of play; they keep their games and ratings")
    .option("--restore <name...>", "bring retired bots back")
    .option("--csv <file>", "where the table goes (default: beside the results)")
    .option("--html <file>", "where the report goes (default: beside the results)");
  addRunOptions(command).action((game: string, bots: string[], { json, ...flags }: Flags<LadderOptions>) =>
    report(json, ladder({ ...flags, ...attendance(), game, bots }), printReport),
  );
}

function printReport(report: LadderReport): void {
  const [header, ...lines] = ladderTable(report.bots);
  printTable(header, lines);
  printIncidents(report.bots);
  printRun(report);
  print(`Reports: ${printable(report.html)} and ${printable(report.csv)}`);
}
