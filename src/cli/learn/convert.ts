import { statSync } from "node:fs";
import type { Command } from "commander";
import { InputError } from "../../core/errors.js";
import { printable } from "../../core/text.js";
import { blamingFile } from "../../io/files.js";
import { print } from "../../io/terminal.js";
import * as steps from "../../learn/steps/convert.js";
import { importModel, type ModelImportReport } from "../../learn/steps/import-model.js";
import { report } from "../shared/attendance.js";
import type { Flags } from "../shared/options.js";
import { addSpaceOptions, presetOption } from "./flags.js";

/** PyTorch's own files count, so that they get the advice to export them. */
const NETWORK_FILE: RegExp = /\.(onnx(\.gz|\.zst)?|pth?)$/i;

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
    .argument(
      "<paths...>",
      "an ONNX file; or folders of pairs such as train.in and train.out, or either file of a pair",
    )
    .requiredOption("--out <path>", "the model file; or the dataset, new or not")
    .addOption(presetOption())
    .action((game: string, from: string[], flags: Flags<steps.ImportOptions>): Promise<void> => {
      if (!from.some((path: string): boolean => NETWORK_FILE.test(path))) {
        return report(flags.json, steps.importDataset({ ...flags, game, from }), printRows);
      }
      if (from.length > 1) throw new InputError("an ONNX file is imported alone");
      return report(flags.json, importModel({ ...flags, game, from: from[0] }), printImported);
    });
}

function printImported({ out, bytes, signature, shape, outputs }: ModelImportReport): void {
  printModel({ out, bytes });
  const lengths = shape.map((length: number | null): number | string => length ?? "any");
  print(printable(`It takes rows of ${lengths.join(" x ")} and gives ${outputs.join(", ")}.`));
  print(
    signature
      ? printable(
          `It is for the features ${signature.features.name} and the actions ${signature.actions.name}.`,
        )
      : "It names no features or actions, so only a bot that calls its run() can play it. --task or --actions names them.",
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
