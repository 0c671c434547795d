import { softmax } from "../../network/softmax.js";
import type { Loss } from "../training/learner.js";
import { clipRatio } from "../training/objective.js";
import { type Samples, VALUES } from "./samples.js";
import type { PpoSettings } from "./settings.js";

/** Some of the samples, with a copy of their features. */
export interface Minibatch {
  readonly features: Float32Array;
  readonly rows: Int32Array;
}

/** The clipped objective, less the entropy bonus, plus the divergence from the anchor. It keeps sums over its rows. */
export class PolicyLoss implements Loss<Minibatch> {
  loss: number = 0;
  entropy: number = 0;
  /** An estimate of the divergence from the policy of the samples' `logChances`. */
  kl: number = 0;
  anchorKl: number = 0;
  clipped: number = 0;
  private readonly chances: Float64Array;

  /** `anchor` has that model's chance of every action, for each sample. */
  constructor(
    private readonly samples: Samples,
    private readonly anchor: Float32Array | null,
    actionCount: number,
    private readonly settings: Pick<PpoSettings, "clip" | "entropyBonus" | "anchor">,
  ) {
    this.chances = new Float64Array(actionCount);
  }

  add({ rows }: Minibatch, logits: Float32Array, stride: number, deltas?: Float32Array): void {
    const { chances, anchor } = this;
    const { masks, actions, logChances, advantages } = this.samples;
    const { clip, entropyBonus, anchor: anchorWeight } = this.settings;
    const count = chances.length;
    for (let place = 0; place < rows.length; place++) {
      const row = rows[place];
      const start = place * stride;
      const logTotal = softmax(logits, start, masks[row], chances);
      const logRatio = logits[start + actions[row]] - logTotal - logChances[row];
      const ratio = Math.exp(logRatio);
      const advantage = advantages[row];
      const bounded = clipRatio(ratio, advantage, clip);
      const pull = bounded === ratio ? advantage * ratio : 0;
      let entropy = 0;
      let anchorKl = 0;
      for (let action = 0; action < count; action++) {
        const logChance = logits[start + action] - logTotal;
        const anchored = anchor ? anchor[row * count + action] : 0;
        entropy -= chances[action] * logChance;
        if (anchored > 0) anchorKl += anchored * (Math.log(anchored) - logChance);
      }
      this.loss += anchorWeight * anchorKl - advantage * bounded - entropyBonus * entropy;
      this.entropy += entropy;
      this.kl += ratio - 1 - logRatio;
      this.anchorKl += anchorKl;
      this.clipped += Number(bounded !== ratio);
      if (deltas === undefined) continue;
      for (let action = 0; action < count; action++) {
        const chance = chances[action];
        const delta =
          pull * (chance - Number(action === actions[row])) +
          entropyBonus * chance * (logits[start + action] - logTotal + entropy) +
          (anchor ? anchorWeight * (chance - anchor[row * count + action]) : 0);
        // Smaller ones would become subnormal numbers, which many processors handle slowly.
        deltas[start + action] = Math.abs(delta) < 1e-12 ? 0 : delta;
      }
    }
  }
}

/** Half the squared error of both values, in units of `scale`. */
export class ValueLoss implements Loss<Minibatch> {
  loss: number = 0;

  constructor(
    private readonly returns: Float32Array,
    private readonly scale: number,
  ) {}

  add({ rows }: Minibatch, values: Float32Array, stride: number, deltas?: Float32Array): void {
    for (let place = 0; place < rows.length; place++) {
      for (let value = 0; value < VALUES; value++) {
        const error =
          values[place * stride + value] - this.returns[rows[place] * VALUES + value] / this.scale;
        this.loss += (error * error) / 2;
        if (deltas) deltas[place * stride + value] = error;
      }
    }
  }
}
