import type { Command } from "commander";
import { resolveContenders } from "../../arena/contender.js";
import { ladderHtml } from "../../arena/ladder/html-report.js";
import { type LadderResult, playLadder } from "../../arena/ladder/ladder.js";
import { DEFAULT_GAMES } from "../../arena/ladder/ladder-stage.js";
import { Roster } from "../../arena/ladder/roster.js";
import { ladderCsv, ladderTable } from "../../arena/ladder/table.js";
import { besideResults, defaultResultsPath } from "../../arena/results/paths.js";
import type { Run } from "../../arena/run.js";
import type { Game, GameRegistry } from "../../core/game.js";
import { printable } from "../../core/text.js";
import { print, printJson, printTable } from "../../io/terminal.js";
import { LADDER_CSV, LADDER_PAGE } from "../../outputs/kinds.js";
import type { Output, Outputs } from "../../outputs/outputs.js";
import { checkTable } from "../shared/arena/checks.js";
import * as arena from "../shared/arena/flags.js";
import { printIncidents, printRun } from "../shared/arena/print.js";
import { commonSettings, type RunReport, withRun } from "../shared/arena/with-run.js";
import { gameArgument, loadGame, wholeNumber } from "../shared/options.js";

interface LadderFlags extends arena.RunFlags {
  readonly games?: number;
  readonly players: number;
  readonly only?: boolean;
  readonly retire?: readonly string[];
  readonly restore?: readonly string[];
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
    .addOption(
      arena.gamesOption(
        "--games",
        `games to add; 0 only writes the reports (default: ${DEFAULT_GAMES}, and more while a newcomer may be first)`,
        0,
      ),
    )
    .option("--players <count>", "seats in each game", wholeNumber(2, MAX_PLAYERS), 2)
    .option("--only", "play among the bots named here, and let the others rest")
    .option("--retire <name...>", "take these bots out of play; they keep their games and ratings")
    .option("--restore <name...>", "bring retired bots back")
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
  const { players: seats, only = false, retire = [], restore = [], seed } = flags;
  checkTable(game, seats, flags);
  const named = await resolveContenders(game.name, names);
  const onlyRetires = retire.length > 0 && named.length + restore.length === 0;
  const wanted = flags.games ?? (onlyRetires ? 0 : undefined);
  const games = wanted === undefined ? undefined : arena.wholeRounds(wanted, seats);
  const path = flags.results ?? defaultResultsPath(["ladder", game.name, `${seats}p`]);
  const { csv = besideResults(path, ".csv"), html = besideResults(path, ".html") } = flags;
  const claimReports = async (outputs: Outputs): Promise<Output[]> => [
    await outputs.claim(csv, LADDER_CSV),
    await outputs.claim(html, LADDER_PAGE),
  ];
  const outputs = arena.outputsOf(flags, named);
  const [table, page] = await claimReports(outputs);

  const settings = { ...commonSettings("ladder", game, flags), "--players": seats };
  const report = await withRun(
    game,
    flags,
    { path, settings, seed: null, outputs },
    async (run: Run): Promise<LadderResult> => {
      // The files of the ladder's own commands are inputs too.
      const commands = new Roster(run).bots.filter(({ source }) => source.kind === "command");
      await claimReports(arena.outputsOf(flags, commands));
      return playLadder(run, { named, only, retire, restore, seats, games, seed });
    },
  );
  table.write(ladderCsv(report.bots));
  page.write(ladderHtml(game.title, report));
  return { ...report, seed: seed ?? report.seed, csv, html };
}

function printReport(report: LadderReport): void {
  const [header, ...lines] = ladderTable(report.bots);
  printTable(header, lines);
  printIncidents(report.bots);
  printRun(report);
  print(`Reports: ${printable(report.html)} and ${printable(report.csv)}`);
}
