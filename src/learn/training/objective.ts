import type { StoredRows } from "../../dataset/rows.js";
import { isAllowed } from "../../network/signature.js";
import { bestAction, logSoftmax } from "../../network/softmax.js";
import type { TrainingSettings } from "./settings.js";

export interface Scores {
  /** The objective's mean over the rows, entropy bonus included. */
  readonly loss: number;
  /** The share of positive weight whose action is the model's first choice. */
  readonly accuracy: number;
  /** The mean entropy of the model's choice, in nats. */
  readonly entropy: number;
}

export type ObjectiveSettings = Pick<TrainingSettings, "objective" | "clip" | "entropyBonus">;

/** PPO's clip, for `learn train` and `learn ppo` alike: a chance gains nothing by moving further the way it is pulled. */
export function clipRatio(ratio: number, advantage: number, clip: number): number {
  return advantage > 0 ? Math.min(ratio, 1 + clip) : Math.max(ratio, 1 - clip);
}

/** The loss of batches and its gradient at their logits. It keeps the scores of all the rows it has seen. */
export class Objective {
  rows: number = 0;
  private loss: number = 0;
  private entropy: number = 0;
  private positiveWeight: number = 0;
  private matchedWeight: number = 0;
  private readonly settings: ObjectiveSettings;
  private readonly actionFactors: readonly number[];
  private readonly logChances: Float64Array;

  /** `actionFactors` multiplies each row's weight by its action's entry. */
  constructor(settings: ObjectiveSettings, actionFactors: readonly number[]) {
    this.settings = settings;
    this.actionFactors = actionFactors;
    this.logChances = new Float64Array(actionFactors.length);
  }

  get scores(): Scores {
    const accuracy = this.positiveWeight > 0 ? this.matchedWeight / this.positiveWeight : 0;
    return { loss: this.loss / this.rows, accuracy, entropy: this.entropy / this.rows };
  }

  /** `logits` and `deltas` are in rows of `stride`. `deltas` gets the gradient of the batch's summed loss. */
  add(batch: StoredRows, logits: Float32Array, stride: number, deltas?: Float32Array): void {
    const { logChances } = this;
    const { entropyBonus } = this.settings;
    for (let row = 0; row < batch.actions.length; row++) {
      const taken = batch.actions[row];
      const mask = batch.masks[row];
      const weight = batch.weights[row] * this.actionFactors[taken];
      logSoftmax(logits, row * stride, mask, logChances);
      const entropy = entropyOf(logChances, mask);
      const pull = this.addLoss(weight, logChances[taken], batch.probabilities[row]);
      this.loss -= entropyBonus * entropy;
      this.entropy += entropy;
      if (weight > 0)
        this.addMatch(weight, bestAction(logits, row * stride, logChances.length, mask) === taken);
      for (let action = 0; deltas && action < logChances.length; action++) {
        const chance = Math.exp(logChances[action]);
        const towardsEven = chance > 0 ? entropyBonus * chance * (logChances[action] + entropy) : 0;
        deltas[row * stride + action] = pull * (chance - Number(action === taken)) + towardsEven;
      }
    }
    this.rows += batch.actions.length;
  }

  /** Returns how fast the loss falls as the taken action's log-chance rises. */
  private addLoss(weight: number, logChance: number, drawnWith: number): number {
    const { objective, clip } = this.settings;
    if (objective === "likelihood") {
      this.loss -= weight * logChance;
      return weight;
    }
    const ratio = Math.exp(logChance) / drawnWith;
    const clipped = clipRatio(ratio, weight, clip);
    this.loss -= weight * clipped;
    return clipped === ratio ? weight * ratio : 0;
  }

  private addMatch(weight: number, isMatch: boolean): void {
    this.positiveWeight += weight;
    if (isMatch) this.matchedWeight += weight;
  }
}

function entropyOf(logChances: Float64Array, mask: number): number {
  let entropy = 0;
  for (let action = 0; action < logChances.length; action++) {
    if (isAllowed(mask, action)) entropy -= Math.exp(logChances[action]) * logChances[action];
  }
  return entropy;
}
