import { createHash } from "node:crypto";
import { setImmediate } from "node:timers/promises";
import { InputError } from "../../core/errors.js";
import { mixSeed, Random } from "../../core/random.js";
import { BatchReader } from "../../dataset/batches.js";
import { countRows, type Dataset } from "../../dataset/dataset.js";
import { holdOutGames } from "../../dataset/hold-out.js";
import type { Shard } from "../../dataset/shard.js";
import { prepareDestination } from "../../io/whole-file.js";
import { type Layer, type Model, randomModel } from "../../network/model.js";
import { makeModelDocument } from "../../network/model-document.js";
import { checkFit } from "../../network/signature.js";
import { type EpochReport, type RunState, readCheckpoint, writeCheckpoint } from "./checkpoint.js";
import { Learner } from "./learner.js";
import { Objective, type Scores } from "./objective.js";
import { completeSettings, type TrainingSettings } from "./settings.js";
import { surveyRows } from "./survey.js";

export interface TrainingProgress {
  readonly epoch: number;
  /** Over all epochs. */
  readonly rowsDone: number;
  readonly rowsInAll: number;
  /** So far in this epoch. */
  readonly loss: number;
}

export interface TrainingOptions extends Partial<TrainingSettings> {
  /** A model to train further. It keeps its sizes and normalisation. */
  readonly start?: Model;
  /** A file written after each epoch. If it exists, the run goes on from it, exactly as if never stopped. */
  readonly checkpoint?: string;
  readonly onProgress?: (progress: TrainingProgress) => void;
  readonly onEpoch?: (report: EpochReport) => void;
}

export interface TrainingResult {
  /** After the last epoch. */
  readonly model: Model;
  /** After the epoch with the lowest held-out loss, or the last if no game is held out. */
  readonly best: Model;
  readonly history: readonly EpochReport[];
  readonly games: { readonly training: number; readonly heldOut: number };
}

interface Run {
  readonly settings: TrainingSettings;
  readonly training: BatchReader;
  readonly heldOut: BatchReader;
  readonly rowsPerEpoch: number;
  readonly actionFactors: readonly number[];
  readonly onProgress?: (progress: TrainingProgress) => void;
}

const STEPS_PER_REPORT = 64;

/** The same games and settings give the same model, bit for bit. */
export async function train(dataset: Dataset, options: TrainingOptions = {}): Promise<TrainingResult> {
  const { start, checkpoint, onProgress, onEpoch, ...given } = options;
  const settings = completeSettings(given);
  if (start) checkFit("the model", start, dataset.signature);
  if (checkpoint) prepareDestination(checkpoint);
  if (countRows(dataset) === 0) throw new InputError("the dataset has no rows to train on");
  const untrained = start ?? randomModel(dataset.signature, settings.hidden, settings.seed);

  const split = holdOutGames(dataset, settings.holdOut);
  const training = new BatchReader(split.training);
  const survey = surveyRows(training, dataset.signature);
  const run: Run = {
    settings,
    training,
    heldOut: new BatchReader(split.heldOut),
    rowsPerEpoch: Math.min(countRows(split.training), settings.rowsPerEpoch ?? Number.POSITIVE_INFINITY),
    actionFactors: settings.balance ? survey.balance : survey.balance.map((): number => 1),
    onProgress,
  };
  const { epochs, ...course } = settings;
  const games = dataset.shards.map(({ game, rows }: Shard): unknown => [game, rows]);
  const identity = {
    ...course,
    dataset: digest([dataset.signature, games, survey]),
    start: start ? digest(makeModelDocument(start)) : null,
  };
  const first = start ?? { ...untrained, mean: survey.mean, scale: survey.scale };
  const resumed = checkpoint ? readCheckpoint(checkpoint, identity, settings.batchSize) : null;
  const state = resumed ?? { learner: new Learner(first, settings.batchSize), history: [], best: first };
  if (state.history.length > epochs)
    throw new InputError(
      `${checkpoint}: is already at epoch ${state.history.length}, past the ${epochs} asked for`,
    );
  while (state.history.length < epochs) {
    const report = await runEpoch(run, state);
    if (checkpoint) writeCheckpoint(checkpoint, identity, state);
    onEpoch?.(report);
  }
  return {
    model: state.learner.currentModel(),
    best: state.best,
    history: state.history,
    games: { training: split.training.shards.length, heldOut: split.heldOut.shards.length },
  };
}

async function runEpoch(run: Run, state: RunState): Promise<EpochReport> {
  const epoch = state.history.length + 1;
  const { rows, scores } = await learnEpoch(run, state.learner, epoch);
  const model = state.learner.currentModel();
  if (!Number.isFinite(scores.loss) || !model.layers.every(isFiniteLayer))
    throw new InputError(`training diverged in epoch ${epoch}; lower the learning rate or the rows' weights`);
  const heldOut = scoreHeldOut(run, state.learner);
  const isBeaten = state.history.some(
    (earlier: EpochReport): boolean => !!earlier.heldOut && !!heldOut && earlier.heldOut.loss < heldOut.loss,
  );
  if (!isBeaten) state.best = model;
  const report = { epoch, rows, training: scores, heldOut };
  state.history.push(report);
  return report;
}

async function learnEpoch(run: Run, learner: Learner, epoch: number): Promise<Objective> {
  const { settings, rowsPerEpoch } = run;
  const objective = new Objective(settings, run.actionFactors);
  const learningRate = settings.learningRate * settings.learningRateDecay ** (epoch - 1);
  for (const batch of run.training.batches(settings.batchSize, new Random(mixSeed(settings.seed, epoch)))) {
    learner.backpropagate(batch, objective, settings.dropout, settings.seed);
    learner.update(learningRate);
    const isLast = objective.rows >= rowsPerEpoch;
    if (isLast || learner.steps % STEPS_PER_REPORT === 0) {
      const rowsDone = (epoch - 1) * rowsPerEpoch + Math.min(objective.rows, rowsPerEpoch);
      run.onProgress?.({
        epoch,
        rowsDone,
        rowsInAll: settings.epochs * rowsPerEpoch,
        loss: objective.scores.loss,
      });
      // Lets signal handlers, timers and sockets run.
      await setImmediate();
    }
    if (isLast) break;
  }
  return objective;
}

function scoreHeldOut({ settings, heldOut, actionFactors }: Run, learner: Learner): Scores | null {
  const objective = new Objective(settings, actionFactors);
  for (const batch of heldOut.batches(settings.batchSize)) learner.score(batch, objective);
  return objective.rows > 0 ? objective.scores : null;
}

function isFiniteLayer({ weights, biases }: Layer): boolean {
  return weights.every(Number.isFinite) && biases.every(Number.isFinite);
}

function digest(value: unknown): string {
  return createHash("sha256").update(JSON.stringify(value)).digest("hex");
}
