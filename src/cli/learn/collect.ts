import { type Command, Option } from "commander";
import { InputError } from "../../core/errors.js";
import { METHODS } from "../../core/learning.js";
import { printable } from "../../core/text.js";
import { print } from "../../io/terminal.js";
import { type CollectOptions, type CollectReport, collect } from "../../learn/steps/collect.js";
import { collectReplays, type ReplaysReport } from "../../learn/steps/collect-replays.js";
import { report } from "../shared/attendance.js";
import type { Flags } from "../shared/options.js";
import { printIncidents } from "../shared/print-run.js";
import { freshOption, gamesOption } from "../shared/run-flags.js";
import * as shared from "./flags.js";

type CollectFlags = Flags<CollectOptions> & { readonly replays?: string };

export function defineCollect(command: Command): void {
  command
    .argument("[bots...]", "one for each seat (default: the preset's)")
    .requiredOption("--out <folder>", "the dataset, new or not")
    .addOption(gamesOption("--games", "games to play", 1))
    .addOption(
      new Option("--replays <folder>", "imitate the players of these replays, and play nothing").conflicts([
        "games",
        "saveReplays",
        "queue",
        "size",
        "fresh",
      ]),
    )
    .addOption(
      new Option("--method <name>", "the winner's rows, every seat's, or those weighted by rewards").choices(
        METHODS,
      ),
    )
    .option("--teacher <name>", "keep only the seats of this bot, or of this player of the replays")
    .option("--coach <bot>", "show this bot the turns, and imitate its orders in place of those played")
    .option("--save-replays <folder>", "keep the games, so that --replays can label them for another task")
    .option("--min-built <count>", "keep a winner only if it built this many units", shared.anyCount)
    .option("--min-damage <count>", "keep a winner only if it dealt this much damage", shared.anyCount)
    .option("--rows-per-turn <count>", "keep a sample of each turn's rows", shared.positiveCount)
    .option("--max-turns <count>", "stop each game here, and judge it by who is ahead", shared.positiveCount)
    .addOption(freshOption());
  shared.addArenaOptions(shared.addSpaceOptions(command)).action(run);
}

function run(game: string, bots: string[], flags: CollectFlags): Promise<void> {
  const { replays } = flags;
  const options = { ...flags, ...shared.arenaOptions(game) };
  if (replays === undefined) return report(flags.json, collect({ ...options, bots }), printGames);
  if (bots.length > 0) throw new InputError("--replays: plays no games, so it takes no bots");
  return report(flags.json, collectReplays({ ...options, replays }), printReplays);
}

function printGames(report: CollectReport): void {
  printHarvest(report);
  if (report.resumed > 0) print(`Took ${report.resumed} games from an earlier run.`);
  printIncidents(report.bots);
}

function printReplays(report: ReplaysReport): void {
  printHarvest(report);
  for (const cause of report.skipped) print(`Skipped ${printable(cause)}`);
}

function printHarvest({ rows, keptGames, games, out }: CollectReport | ReplaysReport): void {
  print(`Kept ${rows} rows from ${keptGames} of ${games} games in ${printable(out)}.`);
  if (games === 0 || rows > 0) return;
  print(
    "A row needs an allowed action, from the task's label() or, for --method advantage, reported by the bot.\nIn Halite II a winner must also reach --min-built and --min-damage.",
  );
}
