import type { Command } from "commander";
import { resolveContenders } from "../../arena/contender.js";
import { ladderHtml } from "../../arena/ladder/html-report.js";
import { type LadderResult, playLadder } from "../../arena/ladder/ladder.js";
import type { LadderRow } from "../../arena/ladder/standings.js";
import { type Cell, LADDER_COLUMNS, ladderCells, ladderCsv } from "../../arena/ladder/table.js";
import { besideResults, defaultResultsPath } from "../../arena/results/paths.js";
import type { Run } from "../../arena/run.js";
import type { Game, GameRegistry } from "../../core/game.js";
import { printable } from "../../core/text.js";
import { writeOutput } from "../../referee/files.js";
import { checkOutputs, checkTable, inspectBots } from "../arena/checks.js";
import * as arena from "../arena/flags.js";
import { printIncidents, printRun } from "../arena/print.js";
import { commonSettings, type RunReport, withRun } from "../arena/with-run.js";
import { gameArgument, loadGame, wholeNumber } from "../options.js";
import { print, printJson, printTable } from "../output.js";

interface LadderFlags extends arena.RunFlags {
  readonly games: number;
  readonly players: number;
  readonly only?: boolean;
  readonly csv?: string;
  readonly html?: string;
}

interface LadderReport extends LadderResult, RunReport {
  readonly csv: string;
  readonly html: string;
}

const MAX_PLAYERS = 100;

export function define(command: Command, registry: GameRegistry): void {
  command
    .addArgument(gameArgument(registry))
    .argument("[bot...]", "bots to add; those of earlier runs are there already")
    .addOption(arena.gamesOption("--games", "games to add; 0 only writes the reports", 0).default(200))
    .option("--players <count>", "seats in each game", wholeNumber(2, MAX_PLAYERS), 2)
    .option("--only", "play among the bots named here, and let the others rest")
    .option("--csv <file>", "where the table goes (default: beside the results)")
    .option("--html <file>", "where the report goes (default: beside the results)");
  arena
    .addRunOptions(command)
    .action(async (game: string, bots: string[], flags: LadderFlags): Promise<void> => {
      const report = await runLadder(await loadGame(registry, game), bots, flags);
      if (flags.json) printJson(report);
      else printReport(report);
    });
}

async function runLadder(game: Game, names: readonly string[], flags: LadderFlags): Promise<LadderReport> {
  const { players: seats, only = false, seed } = flags;
  checkTable(game, seats, flags);
  const named = await resolveContenders(game.name, names);
  // A bot stays in a ladder for good, so one that can never play must not get in.
  await inspectBots(game, named);
  const games = arena.wholeRounds(flags.games, seats);
  const path = flags.results ?? defaultResultsPath(["ladder", game.name, `${seats}p`]);
  const { csv = besideResults(path, ".csv"), html = besideResults(path, ".html") } = flags;
  await checkOutputs(path, [csv, html], named, flags);

  const settings = { ...commonSettings("ladder", game, flags), "--players": seats };
  const report = await withRun(
    game,
    flags,
    { path, settings, seed: null },
    (run: Run): Promise<LadderResult> => playLadder(run, { named, only, seats, games, seed }),
  );
  writeOutput(csv, ladderCsv(report.bots));
  writeOutput(html, ladderHtml(game.title, report));
  return { ...report, seed: seed ?? report.seed, csv, html };
}

function printReport(report: LadderReport): void {
  printTable(
    LADDER_COLUMNS,
    report.bots.map((row: LadderRow, index: number): Cell[] => ladderCells(row, index)),
  );
  printIncidents(report.bots);
  printRun(report);
  print(`Reports: ${printable(report.html)} and ${printable(report.csv)}`);
}
