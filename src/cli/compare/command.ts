import { type Command, Option } from "commander";
import { type CompareResult, compare } from "../../arena/compare/compare.js";
import { claimLosses, type Loss } from "../../arena/compare/worst-losses.js";
import { resolveContenders } from "../../arena/contender.js";
import { inWholeRounds } from "../../arena/rounds.js";
import type { Run } from "../../arena/run.js";
import type { Hypotheses } from "../../arena/statistics/sprt.js";
import { InputError } from "../../core/errors.js";
import type { Game, GameRegistry } from "../../core/game.js";
import { print, printJson, printTable } from "../../io/terminal.js";
import { checkTable } from "../shared/arena/checks.js";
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

interface CompareFlags extends arena.RunFlags, Hypotheses {
  readonly games?: number;
  readonly field: readonly string[];
  readonly sprt?: boolean;
  readonly losses: number;
}

const DEFAULT_GAMES = 200;
const DEFAULT_SPRT_GAMES = 20_000;
const MAX_ELO = 1000;
const MAX_LOSSES = 1000;

export function define(command: Command, registry: GameRegistry): void {
  const gamesHelp = `games to play (default: ${DEFAULT_GAMES}, or at most ${DEFAULT_SPRT_GAMES} with --sprt)`;
  command
    .addArgument(gameArgument(registry))
    .argument("<a>", "the bot under test: a bundled bot, a module (bot.ts, bot.ts@HEAD~1) or a command line")
    .argument("<b>", "the bot to compare it with")
    .addOption(arena.gamesOption("--games", gamesHelp, 1))
    .addOption(arena.fieldOption())
    .option("--sprt", "stop as soon as a sequential test decides")
    .addOption(sprtOption("--elo0 <elo>", "the gain that H0 claims", 0, -MAX_ELO, MAX_ELO))
    .addOption(sprtOption("--elo1 <elo>", "the gain that H1 claims", 20, -MAX_ELO, MAX_ELO))
    .addOption(sprtOption("--alpha <chance>", "of accepting H1 when H0 is true", 0.05, 0, 0.5))
    .addOption(sprtOption("--beta <chance>", "of accepting H0 when H1 is true", 0.05, 0, 0.5))
    .option(
      "--losses <count>",
      "how many of the worst losses to keep as replays",
      wholeNumber(0, MAX_LOSSES),
      3,
    )
    .addOption(arena.freshOption());
  arena
    .addRunOptions(command)
    .action(async (game: string, tested: string, rival: string, flags: CompareFlags): Promise<void> => {
      const report = await runCompare(await loadGame(registry, game), [tested, rival, ...flags.field], flags);
      if (flags.json) printJson(report);
      else printReport(report);
    });
}

function sprtOption(flag: string, description: string, usual: number, low: number, high: number): Option {
  return new Option(flag, description)
    .argParser(arena.numberBetween(low, high))
    .default(usual)
    .implies({ sprt: true });
}

async function runCompare(
  game: Game,
  names: readonly string[],
  flags: CompareFlags,
): Promise<CompareResult & RunReport> {
  const { elo0, elo1, alpha, beta, losses } = flags;
  if (elo0 >= elo1) throw new InputError(`--elo0 (${elo0}) must be below --elo1 (${elo1})`);
  const sprt = flags.sprt ? { elo0, elo1, alpha, beta } : undefined;
  checkTable(game, names.length, flags);
  const bots = await resolveContenders(game.name, names);
  const games =
    flags.games === undefined
      ? inWholeRounds(sprt ? DEFAULT_SPRT_GAMES : DEFAULT_GAMES, bots.length)
      : arena.wholeRounds(flags.games, bots.length);
  const identity = identify(commonSettings("compare", game, flags), bots, flags);
  const outputs = arena.outputsOf(flags, bots);
  await claimLosses(outputs, identity.path, game);
  return withRun(game, flags, { ...identity, outputs }, (run: Run): Promise<CompareResult> => {
    announceResumption(run);
    return compare(run, game, { bots, games, sprt, losses });
  });
}

function printReport(report: CompareResult & RunReport): void {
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
