import { basename, dirname, resolve } from "node:path";
import { type Command, Option } from "commander";
import type { CompareOptions, CompareReport } from "../../arena/compare/compare.js";
import { COMPARE_DEFAULTS, COMPARE_OPTIONS, compare } from "../../arena/compare/compare.js";
import type { Loss } from "../../arena/compare/worst-losses.js";
import type { ChartSummary } from "../../arena/losses/charts.js";
import { tablesOf } from "../../arena/losses/describe.js";
import type { LossReport } from "../../arena/losses/loss-report.js";
import { namesReferee } from "../../arena/referee/referee-file.js";
import type { Hypotheses } from "../../arena/statistics/sprt.js";
import { printable } from "../../core/text.js";
import { print, printTable } from "../../io/terminal.js";
import { attendance, report } from "../shared/attendance.js";
import type { Flags } from "../shared/options.js";
import { contestArgument, numberAs } from "../shared/options.js";
import { printComparison, printRun } from "../shared/print-run.js";
import { addRunOptions, againstOption, fieldOption, freshOption } from "../shared/run-flags.js";

/** Of a chart's turns, for the columns of its table. */
const COURSE_SHARES: readonly number[] = [0.05, 0.1, 0.25, 0.5, 1];

export function define(command: Command): void {
  const usual = COMPARE_DEFAULTS;
  const gamesHelp = `games to play (default: ${usual.games}, or at most ${usual.sprtGames} with --sprt)`;
  command
    .addArgument(contestArgument())
    .argument("<a>", "the bot under test: a bundled bot, a module (bot.ts, bot.ts@HEAD~1) or a command line")
    .argument("<b>", "the bot to compare it with")
    .option("--games <count>", gamesHelp, numberAs(COMPARE_OPTIONS.games))
    .addOption(fieldOption())
    .addOption(againstOption())
    .option("--sprt", "stop as soon as a sequential test decides")
    .addOption(sprtOption("elo0", "elo", "the gain that H0 claims"))
    .addOption(sprtOption("elo1", "elo", "the gain that H1 claims"))
    .addOption(sprtOption("alpha", "chance", "of accepting H1 when H0 is true"))
    .addOption(sprtOption("beta", "chance", "of accepting H0 when H1 is true"))
    .option(
      "--losses <count>",
      "how many of the worst losses to keep as replays",
      numberAs(COMPARE_OPTIONS.losses),
      usual.losses,
    )
    .option("--report [file]", "say how the games were lost, also as a page (default: beside the results)")
    .addOption(freshOption());
  addRunOptions(command).action(
    (game: string, tested: string, rival: string, { json, ...flags }: Flags<CompareOptions>) =>
      report(
        json,
        compare({ sprt: false, ...flags, ...attendance(), game, bots: [tested, rival] }),
        (compared: CompareReport): void => printReport(compared, !namesReferee(game)),
      ),
  );
}

function sprtOption(name: keyof Hypotheses, unit: string, description: string): Option {
  return new Option(`--${name} <${unit}>`, description)
    .argParser(numberAs(COMPARE_OPTIONS[name]))
    .default(COMPARE_DEFAULTS[name])
    .implies({ sprt: true });
}

function printReport(report: CompareReport, hasRules: boolean): void {
  printComparison(report);
  if (report.worstLosses.length > 0) {
    print("\nWorst losses");
    const absence = report.finished ? "none: it went another way when played again" : "when the run ends";
    printTable(
      ["seed", "seat", ...(hasRules ? ["turns"] : []), "replay"],
      report.worstLosses.map(({ seed, seat, turns, replay }: Loss): (string | number)[] => [
        seed,
        seat,
        ...(hasRules ? [turns] : []),
        replay ?? (hasRules ? absence : "none was kept"),
      ]),
    );
  }
  if (report.report !== null) printLosses(report.report);
  printRun(report);
}

function printLosses(report: LossReport & { readonly page: string }): void {
  for (const { header, rows } of tablesOf(report)) {
    print("");
    printTable(
      [...header, "a lost game"],
      rows.map(({ cells, example }) => [
        ...cells,
        example ? `${basename(example.replay)}, turn ${example.turn}` : "",
      ]),
    );
  }
  for (const chart of report.charts) printCourse(chart);
  const example = report.causes.find((row) => row.example !== null)?.example;
  print(`\nCharts, and links to these games: ${printable(resolve(report.page))}`);
  if (example) print(`The replays are in ${printable(dirname(example.replay))}`);
}

function printCourse({ title, turns, wins, losses }: ChartSummary): void {
  const steps = [
    ...new Set(COURSE_SHARES.map((share) => turns.findIndex((turn) => turn >= share * Math.max(...turns)))),
  ];
  const rows = Object.entries({ wins, losses }).flatMap(([games, course]) => {
    const cell = (step: number): string =>
      `${course?.own[step].toFixed(1)} ±${course?.margin[step].toFixed(1)}`;
    return course === null ? [] : [[`in ${games}`, ...steps.map(cell)]];
  });
  if (rows.length === 0) return;
  print("");
  printTable([title, ...steps.map((step: number): string => `turn ${turns[step]}`)], rows);
}
