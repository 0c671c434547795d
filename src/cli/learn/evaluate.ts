import type { Command } from "commander";
import { printTable } from "../../io/terminal.js";
import {
  type EvaluateOptions,
  type EvaluateReport,
  evaluate,
  type Pairing,
} from "../../learn/steps/evaluate.js";
import { report } from "../shared/attendance.js";
import type { Flags } from "../shared/options.js";
import { maxTurnsOption } from "../shared/options.js";
import { percent, printIncidents } from "../shared/print-run.js";
import { gamesOption } from "../shared/run-flags.js";
import { addArenaOptions, arenaOptions } from "./flags.js";

export function defineEvaluate(command: Command): void {
  addArenaOptions(command)
    .argument("<model>", "a model file")
    .option("--against <bot...>", "the opponents (default: the bots that the preset collects from)")
    .addOption(gamesOption("--games", "games for each pairing (default: 200)", 1))
    .addOption(maxTurnsOption())
    .option("--no-baselines", "leave out the untrained weights and the fixed rules")
    .option("--results <folder>", "where games are saved and resumed from (default: results)")
    .action(
      (game: string, model: string, flags: Flags<EvaluateOptions>): Promise<void> =>
        report(flags.json, evaluate({ ...flags, ...arenaOptions(game), model }), printReport),
    );
}

function printReport({ pairings }: EvaluateReport): void {
  printTable(
    ["player", "opponent", "games", "score", "95% interval"],
    pairings.map(({ player, opponent, games, score, scoreInterval }: Pairing): (string | number)[] => [
      player,
      opponent,
      games,
      games > 0 ? percent(score) : "",
      scoreInterval.map(percent).join(" to "),
    ]),
  );
  for (const { bots } of pairings) printIncidents(bots);
}
