import * as v from "valibot";
import { count } from "../../arena/options.js";
import { checkShape, finiteNumber } from "../../io/check-shape.js";
import { DEFAULT_HIDDEN } from "../../network/model.js";
import { atLeast, factor, layerSize, notNegative, positive, share } from "../ranges.js";

export interface TrainingSettings {
  /** The hidden layers' sizes. A model to start from keeps its own. */
  readonly hidden: readonly number[];
  readonly epochs: number;
  /** Ends an epoch early, after a fresh sample of this many rows; null for all of them. */
  readonly rowsPerEpoch: number | null;
  readonly batchSize: number;
  readonly learningRate: number;
  /** Multiplies the learning rate after each epoch. */
  readonly learningRateDecay: number;
  /** The share of hidden units left out of each row. */
  readonly dropout: number;
  /** Weighs rows so that every action counts the same in all. */
  readonly balance: boolean;
  /** The share of games kept out of training, to judge it by. */
  readonly holdOut: number;
  /** `likelihood` is weighted cross-entropy. `clipped` is PPO's policy gradient, with weights as advantages. */
  readonly objective: "likelihood" | "clipped";
  /** Under `clipped`, how far an action's chance may move, relative to the one it was drawn with. */
  readonly clip: number;
  /** Rewards keeping several actions likely. */
  readonly entropyBonus: number;
  readonly seed: number;
}

export const DEFAULT_TRAINING: TrainingSettings = {
  hidden: DEFAULT_HIDDEN,
  epochs: 10,
  rowsPerEpoch: null,
  batchSize: 128,
  learningRate: 0.001,
  learningRateDecay: 1,
  dropout: 0.2,
  balance: true,
  holdOut: 0.1,
  objective: "likelihood",
  clip: 0.2,
  entropyBonus: 0,
  seed: 1,
};

const MAX_BATCH_SIZE = 4096;

export const TRAINING_SETTINGS: {
  [Name in keyof TrainingSettings]: v.GenericSchema<TrainingSettings[Name]>;
} = {
  hidden: v.array(layerSize),
  epochs: atLeast(1),
  rowsPerEpoch: v.nullable(atLeast(1)),
  batchSize: count(1, MAX_BATCH_SIZE),
  learningRate: positive,
  learningRateDecay: factor,
  dropout: share,
  balance: v.boolean(),
  holdOut: share,
  objective: v.picklist(["likelihood", "clipped"]),
  clip: positive,
  entropyBonus: notNegative,
  seed: finiteNumber,
};

/** Fills in the defaults, and refuses a bad value by name. */
export function completeSettings(given: Partial<TrainingSettings>): TrainingSettings {
  const defined = Object.entries(given).filter(
    ([, value]: [string, unknown]): boolean => value !== undefined,
  );
  return checkShape(v.strictObject(TRAINING_SETTINGS), {
    ...DEFAULT_TRAINING,
    ...Object.fromEntries(defined),
  });
}
