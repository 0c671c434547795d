import { type Command, Option } from "commander";
import { printable } from "../../core/text.js";
import { print, printError } from "../../io/terminal.js";
import { type TrainOptions, type TrainReport, train } from "../../learn/steps/train.js";
import type { EpochReport } from "../../learn/training/checkpoint.js";
import type { Scores } from "../../learn/training/objective.js";
import { MAX_BATCH_SIZE } from "../../learn/training/settings.js";
import { clearProgress, report } from "../shared/attendance.js";
import type { Flags } from "../shared/options.js";
import { wholeNumber } from "../shared/options.js";
import {
  addSeedAndPreset,
  factor,
  notNegative,
  positive,
  positiveCount,
  share,
  showTraining,
} from "./flags.js";

export function defineTrain(command: Command): void {
  addSeedAndPreset(command)
    .argument("<data...>", "dataset folders")
    .requiredOption("--out <file>", "the model to write")
    .option("--start <model>", "train this model further")
    .addOption(
      new Option("--hidden <sizes>", "the hidden layers, such as 256,256")
        .argParser(parseSizes)
        .conflicts("start"),
    )
    .option("--epochs <count>", "passes over the data", positiveCount)
    .option("--rows-per-epoch <count>", "end each pass after a sample of this many", positiveCount)
    .option("--batch-size <count>", "rows for each step", wholeNumber(1, MAX_BATCH_SIZE))
    .option("--learning-rate <number>", "Adam's step size", positive)
    .option("--learning-rate-decay <factor>", "multiplies it after each epoch", factor)
    .option("--dropout <share>", "of the hidden units left out of each row", share)
    .option("--balance", "make every action count the same")
    .option("--no-balance", "let common actions count for more")
    .option("--hold-out <share>", "of the games kept out of training, to judge it by", share)
    .addOption(
      new Option("--objective <name>", "clipped suits rows weighted by advantage").choices([
        "likelihood",
        "clipped",
      ]),
    )
    .option("--clip <share>", "how far clipped lets an action's chance move", positive)
    .option("--entropy-bonus <number>", "rewards keeping several actions likely", notNegative)
    .option("--plot <file>", "write the curves of loss, accuracy and entropy as SVG")
    .option("--fresh", "discard the checkpoint of an earlier run")
    .action((game: string, data: string[], flags: Flags<TrainOptions>): Promise<void> => {
      const step = train({ ...flags, game, data, onProgress: showTraining, onEpoch: printEpoch });
      return report(flags.json, step, printReport);
    });
}

export function parseSizes(text: string): number[] {
  return text.split(",").map(positiveCount);
}

function printEpoch({ epoch, training, heldOut }: EpochReport): void {
  const describe = ({ loss, accuracy }: Scores): string =>
    `loss ${loss.toFixed(4)}, accuracy ${(100 * accuracy).toFixed(1)}%`;
  clearProgress();
  printError(`epoch ${epoch}: ${describe(training)}${heldOut ? `; held out: ${describe(heldOut)}` : ""}`);
}

function printReport({ out, rows, games }: TrainReport): void {
  print(
    `Wrote ${printable(out)} from ${rows} rows: ${games.training} games trained on, ${games.heldOut} held out.`,
  );
}
