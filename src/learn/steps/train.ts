import { rmSync } from "node:fs";
import { InputError } from "../../core/errors.js";
import { countRows, type Dataset, openDataset } from "../../dataset/dataset.js";
import type { Shard } from "../../dataset/shard.js";
import { readModel, writeModel } from "../../network/model-file.js";
import { checkFit } from "../../network/signature.js";
import { CHECKPOINT, MODEL, TRAINING_PLOT } from "../../outputs/kinds.js";
import { type ForceOption, Outputs } from "../../outputs/outputs.js";
import type { EpochReport } from "../training/checkpoint.js";
import { plotHistory } from "../training/plot.js";
import { DEFAULT_TRAINING, type TrainingSettings } from "../training/settings.js";
import { type TrainingOptions, type TrainingResult, train as trainNetwork } from "../training/train.js";
import { overridden, type StepOptions, type Subject, subjectOf } from "./subject.js";

export interface TrainOptions
  extends StepOptions,
    ForceOption,
    Omit<TrainingOptions, "start" | "checkpoint"> {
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
  const dataset = openDataset(...options.data);
  const given = { signature: dataset.signature, title: `${options.data[0]}: the dataset` };
  return trainFor(await subjectOf(options, given), options, dataset);
}

export async function trainFor(
  { recipe, name }: Subject,
  options: Omit<TrainOptions, "game">,
  dataset: Dataset = openDataset(...options.data),
): Promise<TrainReport> {
  const { data, out, plot, fresh, force, onProgress, onEpoch } = options;
  if (countRows(dataset) === 0)
    throw new InputError(
      `${data.join(", ")}: no game has rows to train on; collect more, or ask less of a winner`,
    );
  const start = options.start === undefined ? undefined : readModel(options.start);
  if (start) checkFit(`${options.start}: the model`, start, dataset.signature);
  const settings = overridden<TrainingSettings>({ ...DEFAULT_TRAINING, ...recipe.opening.training }, options);
  const inputs = [options.start, name.task?.path, ...dataset.shards.map(({ path }: Shard): string => path)];
  const outputs = new Outputs({ force, bots: [], inputs });
  const { isStream } = await outputs.claim(out, MODEL);
  const plotFile = plot === undefined ? null : await outputs.claim(plot, TRAINING_PLOT);
  const checkpoint = isStream ? undefined : `${out}.checkpoint`;
  if (checkpoint !== undefined) {
    await outputs.claim(checkpoint, CHECKPOINT);
    if (fresh) rmSync(checkpoint, { force: true });
  }
  const { best, history, games } = await trainNetwork(dataset, {
    ...settings,
    start,
    checkpoint,
    onProgress,
    onEpoch,
  });
  writeModel(out, best);
  plotFile?.write(plotHistory(history));
  if (checkpoint !== undefined) rmSync(checkpoint, { force: true });
  return { out, rows: countRows(dataset), games, epochs: history };
}
