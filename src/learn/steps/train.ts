import { rmSync } from "node:fs";
import { resolve } from "node:path";
import { InputError } from "../../core/errors.js";
import { prepareOutput } from "../../referee/files.js";
import { countRows, openDataset } from "../dataset/dataset.js";
import { readModel, writeModel } from "../network/model-file.js";
import { checkFit } from "../network/signature.js";
import type { EpochReport } from "../training/checkpoint.js";
import { plotHistory } from "../training/plot.js";
import { DEFAULT_TRAINING, type TrainingSettings } from "../training/settings.js";
import { type TrainingOptions, type TrainingResult, train as trainNetwork } from "../training/train.js";
import { writeWhole } from "../whole-file.js";
import { overridden, type StepOptions, subjectOf } from "./subject.js";

export interface TrainOptions extends StepOptions, Omit<TrainingOptions, "start" | "checkpoint"> {
  /** Dataset folders. */
  readonly data: readonly string[];
  /** The model file to write. */
  readonly out: string;
  /** A model file to train further. */
  readonly start?: string;
  /** An SVG file for the curves of loss and accuracy. */
  readonly plot?: string;
  /** Discard the checkpoint of an earlier run. */
  readonly fresh?: boolean;
}

export interface TrainReport extends Pick<TrainingResult, "games"> {
  readonly out: string;
  readonly rows: number;
  readonly epochs: readonly EpochReport[];
}

/** Writes the model with the least held-out loss. Until then, a checkpoint beside it lets the same call resume. */
export async function train(options: TrainOptions): Promise<TrainReport> {
  const { data, out, plot, fresh, onProgress, onEpoch } = options;
  const { learning, recipe } = await subjectOf(options);
  const dataset = openDataset(...data);
  learning.spaceOf(dataset.signature, `${data[0]}: the dataset`);
  if (countRows(dataset) === 0)
    throw new InputError(
      `${data.join(", ")}: no game has rows to train on; collect more, or ask less of a winner`,
    );
  const start = options.start === undefined ? undefined : readModel(options.start);
  if (start) checkFit(`${options.start}: the model`, start, dataset.signature);
  const settings = overridden<TrainingSettings>({ ...DEFAULT_TRAINING, ...recipe.opening.training }, options);
  const checkpoint = `${out}.checkpoint`;
  if (
    plot !== undefined &&
    [out, options.start ?? out].some((model: string): boolean => resolve(model) === resolve(plot))
  )
    throw new InputError(`${plot}: is named for both a model and the plot`);
  for (const path of [out, plot ?? out]) prepareOutput(path);
  if (fresh) rmSync(checkpoint, { force: true });
  const { best, history, games } = await trainNetwork(dataset, {
    ...settings,
    start,
    checkpoint,
    onProgress,
    onEpoch,
  });
  writeModel(out, best);
  if (plot !== undefined) writeWhole(plot, plotHistory(history));
  rmSync(checkpoint, { force: true });
  return { out, rows: countRows(dataset), games, epochs: history };
}
