import { InputError } from "../../core/errors.js";
import { mixSeed, Random } from "../../core/random.js";
import { inputsOf, inputWidth, sharedWidth } from "../../network/candidates.js";
import { inferenceFor } from "../../network/kernels.js";
import { densePolicy } from "../../network/load-model.js";
import { type Model, type Normalisation, randomModel } from "../../network/model.js";
import type { Signature } from "../../network/signature.js";
import { softmax } from "../../network/softmax.js";
import { Learner } from "../training/learner.js";
import { PolicyLoss, ValueLoss } from "./losses.js";
import { type Version, WASM } from "./players.js";
import { gather, type Samples, VALUES } from "./samples.js";
import type { PpoSettings } from "./settings.js";

/** A sample counts for at most this much more than when it was drawn. */
const MAX_IMPORTANCE = 2;
/** A feature that hardly varies in the first games may do so later, and must not then swamp the others. */
const MIN_DEVIATION = 0.1;

/** Means over the rows of an update's last pass. */
export interface TrainingScores {
  /** Of the policy's choice, in nats. */
  readonly entropy: number;
  /** How far the update moved the policy, in nats. */
  readonly kl: number;
  /** The divergence from the anchor's model. Null without one. */
  readonly anchorKl: number | null;
  /** The share of rows whose gradient the clip stopped. */
  readonly clipped: number;
  /** The share of the returns' variance that the value foresaw, before it was trained on them. */
  readonly explainedVariance: number;
}

export function untrainedVersion(task: Signature, start: Model | undefined, settings: PpoSettings): Version {
  const { hidden, valueHidden, seed } = settings;
  const values = {
    features: { name: task.features.name, width: sharedWidth(task) },
    actions: { name: "values", count: VALUES },
  };
  const value = randomModel(values, valueHidden, mixSeed(seed, 1));
  (value.layers.at(-1) as Model["layers"][0]).weights.fill(0);
  return { policy: start ?? randomModel(task, hidden, seed), value, valueScale: 1 };
}

/** The same preferences, sharper below a temperature of 1. */
export function tempered(model: Model, temperature: number): Model {
  const last = model.layers[model.layers.length - 1];
  const [weights, biases] = [last.weights, last.biases].map((values) =>
    values.map((one) => one / temperature),
  );
  return { ...model, layers: model.layers.with(-1, { ...last, weights, biases }) };
}

/** Fits an untrained version's inputs and values to the sizes that its own games showed. */
export function calibrated({ policy, value }: Version, samples: Samples, isPolicyTrained: boolean): Version {
  const trained = isPolicyTrained ? policy : { ...policy, ...normalisationOf(samples, policy) };
  const { width } = value.features;
  const shared = { mean: trained.mean.slice(0, width), scale: trained.scale.slice(0, width) };
  const { mean, variance } = spreadOf(totalReturns(samples));
  const valueScale = Math.sqrt(mean * mean + variance) || 1;
  return { policy: trained, value: { ...value, ...shared }, valueScale };
}

function normalisationOf({ features, masks }: Samples, signature: Signature): Normalisation {
  const [inputs, width] = [inputsOf(signature, features, masks), inputWidth(signature)];
  const columns = Array.from({ length: width }, (_, column) => spreadOf(inputs, column, width));
  return {
    mean: Float32Array.from(columns, ({ mean }) => mean),
    scale: Float32Array.from(columns, ({ variance }) => 1 / Math.max(Math.sqrt(variance), MIN_DEVIATION)),
  };
}

/** The policy and the value are separate networks, so that learning to judge cannot disturb how it plays. */
export class Trainer {
  readonly policy: Learner;
  readonly value: Learner;
  version: Version;

  constructor(
    version: Version,
    private readonly anchorTo: Model | undefined,
    private readonly settings: PpoSettings,
  ) {
    this.version = version;
    this.policy = new Learner(version.policy, settings.batchSize);
    this.value = new Learner(version.value, settings.batchSize);
  }

  /** `update` counts from 1. It changes the samples. */
  train(samples: Samples, update: number): TrainingScores {
    const { settings, anchorTo } = this;
    const { policy, value, valueScale } = this.version;
    const { width } = policy.features;
    const count = samples.actions.length;
    const explainedVariance =
      1 - spreadOf(samples.surprises).variance / (spreadOf(totalReturns(samples)).variance || 1);
    this.weigh(samples);
    const anchor =
      anchorTo && settings.anchor > 0
        ? densePolicy(anchorTo).probabilities(WASM, samples.features, samples.masks)
        : null;
    const rateShare = 1 - ((1 - settings.finalRateShare) * (update - 1)) / Math.max(1, settings.updates - 1);
    const random = new Random(mixSeed(settings.seed, update, 2));
    const order = Array.from({ length: count }, (_, row) => row);
    const features = new Float32Array(settings.batchSize * width);
    // Equal batches, since Adam would take a full step on a last few rows.
    const batches = Math.ceil(count / settings.batchSize);
    const valueLoss = new ValueLoss(samples.returns, valueScale);
    let loss!: PolicyLoss;
    for (let epoch = 0; epoch < settings.epochs; epoch++) {
      loss = new PolicyLoss(samples, anchor, policy.actions.count, settings);
      const shuffled = Int32Array.from(random.shuffle(order));
      for (let index = 0; index < batches; index++) {
        const rows = shuffled.subarray((index * count) / batches, ((index + 1) * count) / batches);
        const masks = rows.map((row) => samples.masks[row]);
        const batch = { rows, masks, features: gather(samples.features, width, rows, width, features) };
        const shared = gather(batch.features, width, null, value.features.width);
        this.value.backpropagate({ rows, features: shared }, valueLoss, 0, 0);
        this.value.update(settings.valueLearningRate * rateShare);
        if (update > settings.warmUp) {
          this.policy.backpropagate(batch, loss, 0, 0);
          this.policy.update(settings.learningRate * rateShare);
        } else if (epoch === settings.epochs - 1) this.policy.score(batch, loss);
      }
    }
    this.version = { policy: this.policy.currentModel(), value: this.value.currentModel(), valueScale };
    if (![this.version.policy, this.version.value].every(hasFiniteWeights)) {
      throw new InputError(
        `update ${update}: the weights overflowed; lower the learning rates, or the task's rewards`,
      );
    }
    return {
      entropy: loss.entropy / count,
      kl: loss.kl / count,
      anchorKl: anchor && loss.anchorKl / count,
      clipped: loss.clipped / count,
      explainedVariance,
    };
  }

  /**
   * Standardises the advantages. The games were played one update ago, so each sample is also weighed by how much
   * likelier its action has become, and the clip then measures from the policy as it is now.
   */
  private weigh({ features, masks, actions, logChances, advantages }: Samples): void {
    const { policy } = this.version;
    const { count } = policy.actions;
    const logits = inferenceFor(policy, WASM).infer(features, masks);
    const chances = new Float64Array(count);
    const { mean, variance } = spreadOf(advantages);
    const deviation = Math.sqrt(variance) || 1;
    for (let row = 0; row < actions.length; row++) {
      const logChance =
        logits[row * count + actions[row]] - softmax(logits, row * count, masks[row], chances);
      const importance = Math.min(Math.exp(logChance - logChances[row]), MAX_IMPORTANCE);
      advantages[row] = (importance * (advantages[row] - mean)) / deviation;
      logChances[row] = logChance;
    }
  }
}

function hasFiniteWeights({ layers }: Model): boolean {
  return layers.every(
    ({ weights, biases }) => weights.every(Number.isFinite) && biases.every(Number.isFinite),
  );
}

function totalReturns({ advantages, returns }: Samples): Float32Array {
  return advantages.map((_, row) => returns[row * VALUES] + returns[row * VALUES + 1]);
}

/** Of every `step`th value from `first`. */
function spreadOf(
  values: Float32Array,
  first: number = 0,
  step: number = 1,
): { mean: number; variance: number } {
  const count = values.length / step;
  let [sum, squares] = [0, 0];
  for (let at = first; at < values.length; at += step) sum += values[at];
  for (let at = first; at < values.length; at += step) squares += (values[at] - sum / count) ** 2;
  return { mean: sum / count, variance: squares / count };
}
