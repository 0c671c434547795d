import type { Command } from "commander";
import { type AblateOptions, type AblateReport, ablate } from "../../arena/ablate/ablate.js";
import type { RuleWorth } from "../../arena/ablate/ablation.js";
import { DEFAULT_GAMES, SUBJECT_OPTIONS } from "../../arena/experiment/subject.js";
import { print, printTable } from "../../io/terminal.js";
import { attendance, report } from "../shared/attendance.js";
import { contestArgument, type Flags, numberAs } from "../shared/options.js";
import { percent, printIncidents, printRun } from "../shared/print-run.js";
import { addRunOptions, againstOption, fieldOption, freshOption } from "../shared/run-flags.js";

export function define(command: Command): void {
  command
    .addArgument(contestArgument())
    .argument("<bot>", "a bundled bot, module or bot file (.json) with parameters")
    .argument("<setting...>", "for each rule, what turns it off: caution=0, or scouts=0+spies=0")
    .option("--games <count>", "games to play", numberAs(SUBJECT_OPTIONS.games), DEFAULT_GAMES)
    .addOption(fieldOption())
    .addOption(againstOption())
    .addOption(freshOption());
  addRunOptions(command).action(
    (game: string, bot: string, settings: string[], { json, ...flags }: Flags<AblateOptions>) =>
      report(json, ablate({ ...flags, ...attendance(), game, bot, settings }), printReport),
  );
}

function printReport(report: AblateReport): void {
  const rules = [...report.rules].sort((one: RuleWorth, other: RuleWorth): number => other.score - one.score);
  print(`The score with each rule against without it, in ${report.games} games:\n`);
  printTable(
    ["turned off by", "score", "95% interval", "the rule"],
    rules.map(({ without, score, scoreInterval: [low, high] }: RuleWorth): string[] => [
      without,
      percent(score),
      `${percent(low)} to ${percent(high)}`,
      low > 0.5 ? "helps" : high < 0.5 ? "hurts" : "",
    ]),
  );
  printIncidents(report.bots);
  printRun(report);
}
