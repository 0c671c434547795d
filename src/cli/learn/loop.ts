import type { Command } from "commander";
import { printable } from "../../core/text.js";
import { print, printError } from "../../io/terminal.js";
import { chance } from "../../learn/ranges.js";
import { type LoopOptions, type LoopReport, loop } from "../../learn/steps/loop.js";
import type { RoundReport } from "../../learn/steps/round.js";
import { clearProgress, report } from "../shared/attendance.js";
import { type Flags, numberAs } from "../shared/options.js";
import { gamesOption } from "../shared/run-flags.js";
import * as shared from "./flags.js";

export function defineLoop(command: Command): void {
  command
    .argument("[bots...]", "one for each seat of the games that the opening imitates (default: the preset's)")
    .requiredOption("--out <folder>", "for the games, the candidates and model.json, the best so far")
    .option("--start <model>", "improve this model, in place of the opening round")
    .option("--rounds <count>", "candidates to make", shared.positiveCount)
    .option(
      "--steps <count>",
      "collections and trainings in each round after the opening",
      shared.positiveCount,
    )
    .addOption(gamesOption("--games", "games in each collection", 1))
    .option(
      "--max-turns <count>",
      "stop each collected game here, and judge it by who is ahead",
      shared.positiveCount,
    )
    .addOption(gamesOption("--trial-games", "the most games in which a candidate can prove itself", 2))
    .option(
      "--exploration <share>",
      "of a learner's chances spread evenly over its actions",
      numberAs(chance),
    )
    .option(
      "--redraw-chance <share>",
      "of the turns in which a learner's unit draws afresh",
      numberAs(chance),
    );
  shared
    .addArenaOptions(shared.addSpaceOptions(command))
    .action((game: string, bots: string[], flags: Flags<LoopOptions>): Promise<void> => {
      const hooks = { onRound: printRound, onProgress: shared.showTraining };
      return report(
        flags.json,
        loop({ ...flags, ...shared.arenaOptions(game), ...hooks, bots }),
        printReport,
      );
    });
}

function printRound({ round, games, rows, trial, promoted }: RoundReport): void {
  clearProgress();
  const verdict = `+${trial.wins} =${trial.draws} -${trial.losses}, ${promoted ? "promoted" : "not promoted"}`;
  printError(`round ${round}: ${rows} rows from ${games} games; against the best so far ${verdict}`);
}

function printReport({ model, rounds }: LoopReport): void {
  const best = rounds.findLast(({ promoted }: RoundReport): boolean => promoted);
  const origin = best
    ? `the model of round ${best.round}`
    : "the starting model, since none was shown to be better";
  print(`${printable(model)} is ${origin}.`);
}
