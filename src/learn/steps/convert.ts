import type { Space } from "../../core/learning.js";
import { openDataset } from "../../dataset/dataset.js";
import { DatasetWriter } from "../../dataset/dataset-writer.js";
import { findVecPairs, importVecPair } from "../../dataset/vec-import.js";
import { readModel } from "../../network/model-file.js";
import { ONNX } from "../../outputs/kinds.js";
import { type ForceOption, Outputs } from "../../outputs/outputs.js";
import { exportVec, type VecExport } from "../export/vec.js";
import { type StepOptions, subjectOf } from "./subject.js";

export interface ExportOptions extends Pick<StepOptions, "game" | "task">, ForceOption {
  /** A model file for `exportModel`, or a dataset's folder for `exportDataset`. */
  readonly from: string;
  readonly out: string;
}

export interface ImportOptions extends Omit<StepOptions, "seed">, Partial<Space> {
  /** Folders of pairs of text files, or either file of a pair. */
  readonly from: readonly string[];
  readonly out: string;
}

export interface ModelExportReport {
  readonly out: string;
  readonly bytes: number;
}

export interface DatasetExportReport extends VecExport {
  readonly out: string;
}

export type ImportReport = Omit<DatasetExportReport, "rowsLeftOut">;

/** Writes ONNX. */
export async function exportModel({
  game,
  task,
  from,
  out,
  force,
}: ExportOptions): Promise<ModelExportReport> {
  const output = await new Outputs({ force, bots: [], inputs: [from, task] }).claim(out, ONNX);
  const model = readModel(from);
  await subjectOf({ game, task }, { signature: model, title: `${from}: the model` });
  // Only here, since the other steps would pay for loading protobufjs.
  const { makeOnnx } = await import("../export/onnx.js");
  const onnx = makeOnnx(model);
  output.write(onnx);
  return { out, bytes: onnx.length };
}

/** Writes a pair of `.vec` files for each game. */
export async function exportDataset({
  game,
  task,
  from,
  out,
  force,
}: ExportOptions): Promise<DatasetExportReport> {
  const dataset = openDataset(from);
  await subjectOf({ game, task }, { signature: dataset.signature, title: `${from}: the dataset` });
  return { out, ...(await exportVec(dataset, out, force)) };
}

/** Adds each pair of text files to a dataset as one game. */
export async function importDataset(options: ImportOptions): Promise<ImportReport> {
  const { task } = await subjectOf(options);
  const pairs = findVecPairs(options.from);
  const writer = new DatasetWriter(options.out, task);
  let rows = 0;
  for (const pair of pairs) rows += await importVecPair(pair, writer);
  return { out: options.out, games: pairs.length, rows };
}
