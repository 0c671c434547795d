import { statSync } from "node:fs";
import type { Command } from "commander";
import { printable } from "../../core/text.js";
import { blamingFile } from "../../io/files.js";
import { print } from "../../io/terminal.js";
import * as steps from "../../learn/steps/convert.js";
import { report } from "../shared/attendance.js";
import type { Flags } from "../shared/options.js";
import { addSpaceOptions, presetOption } from "./flags.js";

export function defineExport(command: Command): void {
  command
    .argument("<source>", "a model file, or a dataset's folder")
    .requiredOption("--out <path>", "the ONNX file, or the folder for the .vec files")
    .action((game: string, from: string, flags: Flags<steps.ExportOptions>): Promise<void> => {
      const options = { ...flags, game, from };
      const isDataset = blamingFile(from, (): boolean => statSync(from).isDirectory());
      return isDataset
        ? report(flags.json, steps.exportDataset(options), printDataset)
        : report(flags.json, steps.exportModel(options), printModel);
    });
}

export function defineImport(command: Command): void {
  addSpaceOptions(command)
    .argument("<paths...>", "folders of pairs such as train.in and train.out, or either file of a pair")
    .requiredOption("--out <folder>", "the dataset, new or not")
    .addOption(presetOption())
    .action(
      (game: string, from: string[], flags: Flags<steps.ImportOptions>): Promise<void> =>
        report(flags.json, steps.importDataset({ ...flags, game, from }), printRows),
    );
}

function printModel({ out, bytes }: steps.ModelExportReport): void {
  print(`Wrote ${printable(out)} (${Math.ceil(bytes / 1024)} KiB).`);
}

function printDataset(exported: steps.DatasetExportReport): void {
  printRows(exported);
  if (exported.rowsLeftOut > 0) print(`Left out ${exported.rowsLeftOut} rows without a positive weight.`);
}

function printRows({ rows, games, out }: steps.ImportReport): void {
  print(`Wrote ${rows} rows of ${games} games to ${printable(out)}.`);
}
