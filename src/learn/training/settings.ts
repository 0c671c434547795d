import * as v from "valibot";
import { checkShape } from "../../io/check-shape.js";
import { DEFAULT_HIDDEN } from "../../network/model.js";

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

export const MAX_BATCH_SIZE = 4096;

const count: v.GenericSchema<number> = v.pipe(v.number(), v.safeInteger(), v.minValue(1));
const share: v.GenericSchema<number> = v.pipe(v.number(), v.minValue(0), v.ltValue(1));
const positive: v.GenericSchema<number> = v.pipe(v.number(), v.finite(), v.gtValue(0));

const schema: v.GenericSchema<TrainingSettings> = v.strictObject({
  hidden: v.array(count),
  epochs: count,
  rowsPerEpoch: v.nullable(count),
  batchSize: v.pipe(count, v.maxValue(MAX_BATCH_SIZE)),
  learningRate: positive,
  learningRateDecay: v.pipe(positive, v.maxValue(1)),
  dropout: share,
  balance: v.boolean(),
  holdOut: share,
  objective: v.picklist(["likelihood", "clipped"]),
  clip: positive,
  entropyBonus: v.pipe(v.number(), v.finite(), v.minValue(0)),
  seed: v.pipe(v.number(), v.finite()),
});

/** Fills in the defaults, and refuses a bad value by name. */
export function completeSettings(given: Partial<TrainingSettings>): TrainingSettings {
  const defined = Object.entries(given).filter(
    ([, value]: [string, unknown]): boolean => value !== undefined,
  );
  return checkShape(schema, { ...DEFAULT_TRAINING, ...Object.fromEntries(defined) });
}
