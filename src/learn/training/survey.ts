import type { BatchReader } from "../../dataset/batches.js";
import { inputsOf, inputWidth } from "../../network/candidates.js";
import type { Normalisation } from "../../network/model.js";
import type { Signature } from "../../network/signature.js";

export interface Survey extends Normalisation {
  /** For each action, the factor that gives it an equal share of all the weight. */
  readonly balance: readonly number[];
}

const ROWS_AT_ONCE = 1024;
/** A feature that varies less is taken as constant; scaling it up would only amplify rounding. */
const MIN_DEVIATION = 1e-6;

/** One pass over the training rows. */
export function surveyRows(reader: BatchReader, signature: Signature): Survey {
  const width = inputWidth(signature);
  const sums = new Float64Array(width);
  const squares = new Float64Array(width);
  const weightByAction = new Array<number>(signature.actions.count).fill(0);
  // Measured from the first row, so that a large mean cannot swallow a small variance.
  let origin: Float32Array = new Float32Array(width);
  let count = 0;
  for (const batch of reader.batches(ROWS_AT_ONCE)) {
    const { actions, weights } = batch;
    const features = inputsOf(signature, batch.features, batch.masks);
    if (count === 0) origin = features.slice(0, width);
    for (let row = 0; row < actions.length; row++) weightByAction[actions[row]] += Math.abs(weights[row]);
    for (let row = 0; row * width < features.length; row++, count++) {
      for (let column = 0; column < width; column++) {
        const offset = features[row * width + column] - origin[column];
        sums[column] += offset;
        squares[column] += offset * offset;
      }
    }
  }
  return {
    mean: origin.map((first: number, column: number): number => first + sums[column] / count),
    scale: Float32Array.from(squares, (square: number, column: number): number => {
      const deviation = Math.sqrt(square / count - (sums[column] / count) ** 2);
      return deviation > MIN_DEVIATION ? 1 / deviation : 1;
    }),
    balance: balancingFactors(weightByAction),
  };
}

function balancingFactors(weightByAction: readonly number[]): number[] {
  const taken = weightByAction.filter((weight: number): boolean => weight > 0);
  const fairShare = taken.reduce((sum: number, weight: number): number => sum + weight, 0) / taken.length;
  return weightByAction.map((weight: number): number => (weight > 0 ? fairShare / weight : 1));
}
