import type { BackendChoice } from "../backend/select-backend.js";
import { type Inference, inferenceFor } from "./kernels.js";
import type { Model } from "./model.js";
import { allActions, checkFit, type Signature } from "./signature.js";
import { bestAction, logSoftmax } from "./softmax.js";

/** A model ready to play. Cheap to make each turn, since one `Model` object is loaded only once. */
export class Policy {
  private readonly model: Model;
  private readonly kernels: Inference;

  /** Refuses a model that does not fit `needed`. Pass a turn as `choice`. */
  constructor(model: Model, needed: Signature, choice: BackendChoice) {
    checkFit("the model", model, needed);
    this.model = model;
    this.kernels = inferenceFor(model, choice);
  }

  /** For each row of features, its likeliest allowed action. Without `masks`, all are allowed. */
  best(features: Float32Array, masks?: ArrayLike<number>): Uint8Array {
    const { count } = this.model.actions;
    const actions = new Uint8Array(this.countRows(features, masks));
    const logits = this.kernels.infer(features);
    for (let row = 0; row < actions.length; row++)
      actions[row] = bestAction(logits, row * count, count, masks?.[row] ?? allActions(count));
    return actions;
  }

  /** For each row of features, a row with the chance of every action: 0 for a masked one. */
  probabilities(features: Float32Array, masks?: ArrayLike<number>): Float32Array {
    const { count } = this.model.actions;
    const rows = this.countRows(features, masks);
    const logits = this.kernels.infer(features);
    const chances = new Float32Array(logits.length);
    const logChances = new Float64Array(count);
    for (let row = 0; row < rows; row++) {
      logSoftmax(logits, row * count, masks?.[row] ?? allActions(count), logChances);
      for (let action = 0; action < count; action++)
        chances[row * count + action] = Math.exp(logChances[action]);
    }
    return chances;
  }

  private countRows(features: Float32Array, masks?: ArrayLike<number>): number {
    const { width } = this.model.features;
    const rows = features.length / width;
    if (!Number.isInteger(rows)) throw new RangeError(`${features.length} features are not rows of ${width}`);
    if (masks && masks.length !== rows) throw new RangeError(`${masks.length} masks for ${rows} rows`);
    return rows;
  }
}
