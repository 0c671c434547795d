import type { BackendChoice } from "../backend/select-backend.js";
import { allActions, type Signature } from "./signature.js";
import { bestAction, logSoftmax } from "./softmax.js";

/** By the name of each output, its values for one row after another. */
export type ModelOutputs = Record<string, Float32Array>;

/** What computes a model of either kind. */
export interface Runner {
  /** Of one row. A length that may vary is null. */
  readonly shape: readonly (number | null)[];
  readonly outputs: readonly string[];
  /** The name under which `infer` has the actions' logits. */
  readonly logits: string;
  /** It need not compute the logits that `masks` forbid. */
  infer(
    choice: BackendChoice,
    features: Float32Array,
    shape: readonly number[],
    masks?: ArrayLike<number>,
  ): ModelOutputs;
}

/** A model ready to play. Pass a turn as `choice`. */
export class Policy {
  /** What it was made for. An imported model may not say. */
  readonly signature: Signature | null;
  private readonly runner: Runner;

  constructor(signature: Signature | null, runner: Runner) {
    this.signature = signature;
    this.runner = runner;
  }

  /** Every output, for any number of rows. `shape` is a row's, for a model that takes boards of any size. */
  run(choice: BackendChoice, features: Float32Array, shape?: readonly number[]): ModelOutputs {
    const values = this.infer(choice, features, shape);
    return Object.fromEntries(this.runner.outputs.map((name: string) => [name, values[name]]));
  }

  /** For each row of features, its likeliest allowed action. Without `masks`, all are allowed. */
  best(choice: BackendChoice, features: Float32Array, masks?: ArrayLike<number>): Uint8Array {
    const [logits, count] = this.logits(choice, features, masks);
    const actions = new Uint8Array(logits.length / count);
    for (let row = 0; row < actions.length; row++)
      actions[row] = bestAction(logits, row * count, count, masks?.[row] ?? allActions(count));
    return actions;
  }

  /** For each row of features, a row with the chance of every action: 0 for a masked one. */
  probabilities(choice: BackendChoice, features: Float32Array, masks?: ArrayLike<number>): Float32Array {
    const [logits, count] = this.logits(choice, features, masks);
    const chances = new Float32Array(logits.length);
    const logChances = new Float64Array(count);
    for (let row = 0; row < logits.length / count; row++) {
      logSoftmax(logits, row * count, masks?.[row] ?? allActions(count), logChances);
      for (let action = 0; action < count; action++)
        chances[row * count + action] = Math.exp(logChances[action]);
    }
    return chances;
  }

  private logits(
    choice: BackendChoice,
    features: Float32Array,
    masks?: ArrayLike<number>,
  ): [logits: Float32Array, actionCount: number] {
    if (this.signature === null) throw new RangeError("the model records no actions, so it can only run");
    const logits = this.infer(choice, features, undefined, masks)[this.runner.logits];
    const { count } = this.signature.actions;
    const rows = logits.length / count;
    if (masks && masks.length !== rows) throw new RangeError(`${masks.length} masks for ${rows} rows`);
    return [logits, count];
  }

  private infer(
    choice: BackendChoice,
    features: Float32Array,
    given?: readonly number[],
    masks?: ArrayLike<number>,
  ): ModelOutputs {
    const declared = this.runner.shape;
    const shape = given ?? (declared as readonly number[]);
    const fits = shape.every((length, axis) => length > 0 && length === (declared[axis] ?? length));
    if (!fits || shape.length !== declared.length) {
      const wanted = declared.map((length: number | null): number | string => length ?? "any");
      throw new RangeError(`the model needs a shape of [${wanted}]${given ? `, not [${given}]` : ""}`);
    }
    const width = shape.reduce((product: number, length: number): number => product * length, 1);
    if (features.length % width !== 0)
      throw new RangeError(`${features.length} features are not rows of ${width}`);
    return this.runner.infer(choice, features, shape, masks);
  }
}
