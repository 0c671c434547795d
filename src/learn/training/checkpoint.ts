import { existsSync } from "node:fs";
import * as v from "valibot";
import { InputError } from "../../core/errors.js";
import { checkShape, finiteNumber } from "../../io/check-shape.js";
import { blamingFile, readText } from "../../io/files.js";
import { writeWhole } from "../../io/whole-file.js";
import type { Model } from "../../network/model.js";
import { makeModelDocument, parseModel } from "../../network/model-document.js";
import { checkFormat, decodeFloats, encodeFloats } from "../../network/stored-values.js";
import { Learner } from "./learner.js";
import type { Scores } from "./objective.js";

const VERSION = 1;
const MAX_CHECKPOINT_BYTES: number = 128 * 2 ** 20;

export interface EpochReport {
  /** From 1. */
  readonly epoch: number;
  readonly rows: number;
  /** Gathered during the epoch, with dropout. */
  readonly training: Scores;
  /** Null if no game is held out. */
  readonly heldOut: Scores | null;
}

/** A run between two epochs. */
export interface RunState {
  readonly learner: Learner;
  readonly history: EpochReport[];
  best: Model;
}

/** Everything that decides a run's course, by name. A checkpoint serves only the same run. */
export type RunIdentity = Readonly<Record<string, unknown>>;

interface CheckpointDocument {
  readonly run: RunIdentity;
  readonly history: EpochReport[];
  readonly steps: number;
  readonly model: unknown;
  readonly best: unknown;
  readonly moments: string;
}

const scores: v.GenericSchema<Scores> = v.object({
  loss: finiteNumber,
  accuracy: finiteNumber,
  entropy: finiteNumber,
});

const schema: v.GenericSchema<CheckpointDocument> = v.object({
  run: v.record(v.string(), v.unknown()),
  history: v.array(
    v.object({ epoch: finiteNumber, rows: finiteNumber, training: scores, heldOut: v.nullable(scores) }),
  ),
  steps: v.pipe(v.number(), v.safeInteger(), v.minValue(0)),
  model: v.unknown(),
  best: v.unknown(),
  moments: v.string(),
});

export function writeCheckpoint(path: string, run: RunIdentity, { learner, history, best }: RunState): void {
  const document: CheckpointDocument = {
    run,
    history,
    steps: learner.steps,
    model: makeModelDocument(learner.currentModel()),
    best: makeModelDocument(best),
    moments: encodeFloats(learner.moments),
  };
  writeWhole(path, JSON.stringify({ format: "halyard-checkpoint", version: VERSION, ...document }));
}

/** Null if there is no such file yet. */
export function readCheckpoint(path: string, run: RunIdentity, batchSize: number): RunState | null {
  if (!existsSync(path)) return null;
  const text = readText(path, MAX_CHECKPOINT_BYTES);
  return blamingFile(path, (): RunState => {
    const document: unknown = JSON.parse(text);
    checkFormat(document, "checkpoint", VERSION);
    const saved = checkShape(schema, document);
    for (const [name, value] of Object.entries(run)) {
      if (JSON.stringify(saved.run[name]) !== JSON.stringify(value))
        throw new InputError(`is from a run that differs in its ${name}; delete it to start afresh`);
    }
    const learner = new Learner(parseModel(saved.model), batchSize);
    learner.moments.set(decodeFloats("moments", saved.moments, learner.moments.length));
    learner.steps = saved.steps;
    return { learner, history: saved.history, best: parseModel(saved.best) };
  });
}
