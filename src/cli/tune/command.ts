import type { Command } from "commander";
import { type Contender, resolveContenders } from "../../arena/contender.js";
import { besideResults } from "../../arena/results/paths.js";
import { inWholeRounds } from "../../arena/rounds.js";
import type { Run } from "../../arena/run.js";
import { chooseParameters, type TuneResult, tune } from "../../arena/tune/tune.js";
import { InputError } from "../../core/errors.js";
import type { Game, GameRegistry } from "../../core/game.js";
import type { ParameterTable } from "../../core/parameters.js";
import { printable, shellQuote } from "../../core/text.js";
import { print, printJson, printTable } from "../../io/terminal.js";
import { writeParametersFile } from "../../loader/parameters-file.js";
import { PARAMETERS } from "../../outputs/kinds.js";
import { checkTable, inspectBots } from "../shared/arena/checks.js";
import * as arena from "../shared/arena/flags.js";
import { printComparison, printRun } from "../shared/arena/print.js";
import {
  announceResumption,
  commonSettings,
  identify,
  type RunReport,
  withRun,
} from "../shared/arena/with-run.js";
import { gameArgument, loadGame, wholeNumber } from "../shared/options.js";

interface TuneFlags extends arena.RunFlags {
  readonly games: number;
  readonly confirm?: number;
  readonly only?: readonly string[];
  readonly field: readonly string[];
  readonly window: number;
  readonly out?: string;
}

interface TuneReport extends TuneResult, RunReport {
  /** Null if the run was stopped. */
  readonly out: string | null;
}

const CONFIRMATION_SHARE = 0.25;
const MAX_WINDOW = 4096;

export function define(command: Command, registry: GameRegistry): void {
  command
    .addArgument(gameArgument(registry))
    .argument("<bot>", "a bundled bot or a module that declares parameters; bot.ts+name=5 starts from there")
    .addOption(arena.gamesOption("--games", "games to tune with", 1).default(2000))
    .addOption(arena.gamesOption("--confirm", "games that test the result (default: a quarter as many)", 0))
    .option("--only <name...>", "the parameters to move (default: all)")
    .addOption(arena.fieldOption())
    .option("--window <rounds>", "how many rounds may be under way at once", wholeNumber(1, MAX_WINDOW), 16)
    .option("--out <file.json>", "where the values go (default: beside the results)")
    .addOption(arena.freshOption());
  arena.addRunOptions(command).action(async (game: string, bot: string, flags: TuneFlags): Promise<void> => {
    const report = await runTune(await loadGame(registry, game), bot, flags);
    if (flags.json) printJson(report);
    else printReport(bot, report);
  });
}

async function runTune(game: Game, name: string, flags: TuneFlags): Promise<TuneReport> {
  const seats = 2 + flags.field.length;
  checkTable(game, seats, flags);
  const bots = await resolveContenders(game.name, [name, ...flags.field]);
  const [bot, ...field] = bots;
  const only = flags.only?.flatMap((names: string): string[] => names.split(","));
  const parameters = chooseParameters(name, await declaredBy(game, bot), only);
  const games = arena.wholeRounds(flags.games, seats);
  const confirmationGames = inWholeRounds(flags.confirm ?? games * CONFIRMATION_SHARE, seats);
  const { window } = flags;
  const plan = { "--games": games, "--window": window, "--only": Object.keys(parameters).join(" ") };
  const identity = identify({ ...commonSettings("tune", game, flags), ...plan }, bots, flags, [bot, ...bots]);
  const out = flags.out ?? besideResults(identity.path, ".json");
  if (!/\.json$/i.test(out))
    throw new InputError(`--out: ${out} must end in .json, by which <bot>+<file> knows it`);
  const outputs = arena.outputsOf(flags, bots);
  const outFile = await outputs.claim(out, PARAMETERS);

  const report = await withRun(game, flags, { ...identity, outputs }, (run: Run): Promise<TuneResult> => {
    announceResumption(run);
    return tune(run, { bot, field, parameters, games, window, confirmationGames });
  });
  const { source } = bot;
  const given = source.kind === "command" ? {} : source.parameters;
  if (report.finished) writeParametersFile(outFile, { ...given, ...report.parameters });
  return { ...report, out: report.finished ? out : null };
}

async function declaredBy(game: Game, bot: Contender): Promise<ParameterTable> {
  const [inspection] = await inspectBots(game, [bot]);
  if (inspection === null)
    throw new InputError(`bot "${bot.name}" is a command line, which declares no parameters`);
  if ("failure" in inspection) throw new InputError(`${bot.name}: ${inspection.failure}`);
  return inspection.parameters;
}

function printReport(bot: string, report: TuneReport): void {
  const { start, parameters, confirmation, confirmed, out } = report;
  printTable(
    ["parameter", "start", "tuned"],
    Object.keys(start).map((name: string): (string | number)[] => [name, start[name], parameters[name]]),
  );
  if (confirmation !== null) {
    print("");
    printComparison(confirmation);
    print(`\nThe gain is ${confirmed ? "confirmed" : "not confirmed"} on fresh seeds.`);
  }
  if (out !== null) print(`\nTo use the values, name the bot ${printable(shellQuote(`${bot}+${out}`))}`);
  printRun(report);
}
