import { InputError } from "../core/errors.js";
import { Random } from "../core/random.js";
import { inputWidth } from "./candidates.js";
import { isCount, MAX_WIDTH, type Signature } from "./signature.js";

export interface Layer {
  readonly inputs: number;
  readonly outputs: number;
  /** A row of `outputs` weights for each input. */
  readonly weights: Float32Array;
  readonly biases: Float32Array;
}

/** The network sees `(feature - mean) * scale`. */
export interface Normalisation {
  readonly mean: Float32Array;
  readonly scale: Float32Array;
}

/** Dense layers with ReLU between them and a softmax after. Never changed once made. */
export interface Model extends Signature, Normalisation {
  readonly layers: readonly Layer[];
}

export const DEFAULT_HIDDEN: readonly number[] = [256, 256];
const MAX_HIDDEN_LAYERS = 16;
const MAX_WEIGHTS = 4_000_000;

/** The inputs and outputs of each layer. */
export function layerShapes(signature: Signature, hidden: readonly number[]): [number, number][] {
  const areSizes = Array.isArray(hidden) && hidden.every((size: number): boolean => isCount(size, MAX_WIDTH));
  if (!areSizes || hidden.length > MAX_HIDDEN_LAYERS)
    throw new InputError(`hidden: expected up to ${MAX_HIDDEN_LAYERS} layer sizes from 1 to ${MAX_WIDTH}`);
  const sizes = [
    inputWidth(signature),
    ...hidden,
    signature.features.perAction ? 1 : signature.actions.count,
  ];
  const shapes = sizes.slice(1).map((size: number, index: number): [number, number] => [sizes[index], size]);
  const weights = shapes.reduce((sum: number, shape: number[]): number => sum + shape[0] * shape[1], 0);
  if (weights > MAX_WEIGHTS)
    throw new InputError(`hidden: ${sizes.join("-")} has more than the limit of ${MAX_WEIGHTS} weights`);
  return shapes;
}

export function hiddenSizes(model: Model): number[] {
  return model.layers.slice(1).map((layer: Layer): number => layer.inputs);
}

/** Untrained: He's uniform weights, and features taken as they are. */
export function randomModel(signature: Signature, hidden: readonly number[], seed: number): Model {
  const { features, actions } = signature;
  const random = new Random(seed);
  const layers = layerShapes(signature, hidden).map(([inputs, outputs]: number[], index: number): Layer => {
    // A small last layer starts with every action about as likely as any other.
    const bound = Math.sqrt(6 / inputs) * (index === hidden.length ? 0.1 : 1);
    const weights = new Float32Array(inputs * outputs).map((): number => random.between(-bound, bound));
    return { inputs, outputs, weights, biases: new Float32Array(outputs) };
  });
  const mean = new Float32Array(inputWidth(signature));
  return { features, actions, mean, scale: new Float32Array(mean.length).fill(1), layers };
}
