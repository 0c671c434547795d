import { type Command, Option } from "commander";
import { printable } from "../../core/text.js";
import { print, printError } from "../../io/terminal.js";
import { type TrainOptions, type TrainReport, train } from "../../learn/steps/train.js";
import type { EpochReport } from "../../learn/training/checkpoint.js";
import type { Scores } from "../../learn/training/objective.js";
import { TRAINING_SETTINGS, type TrainingSettings } from "../../learn/training/settings.js";
import { clearProgress, report } from "../shared/attendance.js";
import { type Flags, numberAs } from "../shared/options.js";
import { addSeedAndPreset, parseSizes, showTraining } from "./flags.js";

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
    .addOption(setting("--epochs <count>", "passes over the data"))
    .addOption(setting("--rows-per-epoch <count>", "end each pass after a sample of this many"))
    .addOption(setting("--batch-size <count>", "rows for each step"))
    .addOption(setting("--learning-rate <number>", "Adam's step size"))
    .addOption(setting("--learning-rate-decay <factor>", "multiplies it after each epoch"))
    .addOption(setting("--dropout <share>", "of the hidden units left out of each row"))
    .option("--balance", "make every action count the same")
    .option("--no-balance", "let common actions count for more")
    .addOption(setting("--hold-out <share>", "of the games kept out of training, to judge it by"))
    .addOption(
      new Option("--objective <name>", "clipped suits rows weighted by advantage").choices([
        "likelihood",
        "clipped",
      ]),
    )
    .addOption(setting("--clip <share>", "how far clipped lets an action's chance move"))
    .addOption(setting("--entropy-bonus <number>", "rewards keeping several actions likely"))
    .option("--plot <file>", "write the curves of loss, accuracy and entropy as SVG")
    .option("--fresh", "discard the checkpoint of an earlier run")
    .action((game: string, data: string[], flags: Flags<TrainOptions>): Promise<void> => {
      const step = train({ ...flags, game, data, onProgress: showTraining, onEpoch: printEpoch });
      return report(flags.json, step, printReport);
    });
}

function setting(flags: string, description: string): Option {
  const option = new Option(flags, description);
  const range = TRAINING_SETTINGS[option.attributeName() as keyof TrainingSettings];
  return option.argParser(numberAs(range));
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
