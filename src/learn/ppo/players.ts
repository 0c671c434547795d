// The seats that are played through the task.
import type { BackendChoice } from "../../backend/select-backend.js";
import type { Random } from "../../core/random.js";
import type { Controls, Observation } from "../../core/task.js";
import { inferenceFor } from "../../network/kernels.js";
import type { Model } from "../../network/model.js";
import { softmax } from "../../network/softmax.js";
import type { Pilot } from "../../runtime/task.js";
import { estimateAdvantages, type Moment } from "./advantages.js";
import { type FeatureStore, gather, type Samples } from "./samples.js";
import type { PpoSettings } from "./settings.js";

/** The networks always run as WASM, which gives the same bits as the other backend. */
export const WASM: BackendChoice = { backend: "wasm" };

/** The learner at one point of its training. */
export interface Version {
  readonly policy: Model;
  readonly value: Model;
  /** The value network's outputs are in units of this. */
  readonly valueScale: number;
}

export type PlaySettings = Pick<PpoSettings, "rowsPerTurn" | "discount" | "lambda">;

/** An action for each row, by the model's chances. `chosen` gets the chance of each. */
export function drawActions(
  model: Model,
  { features, masks }: Observation,
  random: Random,
  chosen?: Float32Array,
): Uint8Array {
  const { count } = model.actions;
  const logits = inferenceFor(model, WASM).infer(features, masks);
  const actions = new Uint8Array(masks.length);
  const chances = new Float64Array(count);
  for (let row = 0; row < actions.length; row++) {
    softmax(logits, row * count, masks[row], chances);
    for (let action = 0, left = random.next(); action < count && left >= 0; action++) {
      if (chances[action] > 0) actions[row] = action;
      left -= chances[action];
    }
    if (chosen) chosen[row] = chances[actions[row]];
  }
  return actions;
}

/** A seat whose game is learned from. `store` is its own. */
export class Pupil {
  totalReward: number = 0;
  private readonly moments: Moment[] = [];
  private actions: Uint8Array = new Uint8Array();

  constructor(
    private readonly pilot: Pilot,
    private readonly store: FeatureStore,
    private readonly version: Version,
    private readonly settings: PlaySettings,
    private readonly followsUnits: boolean,
    private readonly random: Random,
  ) {}

  play(): void {
    const { policy } = this.version;
    const { width } = policy.features;
    const observation = this.observe();
    const chances = new Float32Array(observation.masks.length);
    this.actions = drawActions(policy, observation, this.random, chances);
    const places = sampleOf(chances.length, this.settings.rowsPerTurn, this.random);
    const { length } = places;
    const features = gather(observation.features, width, places, width, this.store.extend(length * width));
    const kept = {
      masks: new Uint32Array(length),
      actions: new Uint8Array(length),
      logChances: new Float32Array(length),
      places,
    };
    for (let index = 0; index < length; index++) {
      kept.masks[index] = observation.masks[places[index]];
      kept.actions[index] = this.actions[places[index]];
      kept.logChances[index] = Math.log(chances[places[index]]);
      if (!this.followsUnits) places[index] = index;
    }
    const values = this.valuesOf(this.followsUnits ? observation.features : features);
    this.moments.push({ values, kept, stakes: this.pilot.stakes(places), reward: 0 });
    this.pilot.act(this.actions);
  }

  /** After each turn that it played. */
  see(controls: Controls): void {
    this.pilot.controls = controls;
    const credit = this.pilot.credit(this.actions);
    if (credit) this.latest.units = { rewards: credit.rewards, heirs: credit.next };
  }

  reward(outcome: number | null): void {
    const reward = this.pilot.reward(outcome);
    this.latest.reward += reward;
    this.totalReward += reward;
  }

  finish(isCutOff: boolean): Samples {
    if (!isCutOff) this.latest.units?.heirs.fill(-1);
    const lastValues = isCutOff ? this.valuesOf(this.observe().features) : new Float32Array();
    return estimateAdvantages(this.moments, lastValues, this.store.drain().slice(), this.settings);
  }

  private get latest(): Moment {
    return this.moments[this.moments.length - 1];
  }

  /** Also turns the last moment's heirs from units into rows. */
  private observe(): Observation {
    const observation = this.pilot.observeAlone();
    const { units } = observation;
    const heirs = this.moments.at(-1)?.units?.heirs;
    if (heirs) {
      const rowOf = new Map<number, number>();
      for (let row = 0; row < units.length; row++) rowOf.set(units[row], row);
      rowOf.delete(-1);
      for (let row = 0; row < heirs.length; row++) heirs[row] = rowOf.get(heirs[row]) ?? -1;
    }
    return observation;
  }

  private valuesOf(features: Float32Array): Float32Array {
    const { policy, value, valueScale } = this.version;
    const shared = gather(features, policy.features.width, null, value.features.width);
    const values = inferenceFor(value, WASM).infer(shared);
    for (let at = 0; at < values.length; at++) values[at] *= valueScale;
    return values;
  }
}

/** Up to `most` of the numbers below `count`, each as likely as any other, and spread evenly. */
function sampleOf(count: number, most: number, random: Random): Int32Array {
  const sample = new Int32Array(Math.min(count, most));
  const offset = random.integer(count);
  for (let index = 0; index < sample.length; index++)
    sample[index] = (offset + index * count) / sample.length;
  return sample;
}
