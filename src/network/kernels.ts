import type { Twins } from "../backend/select-backend.js";
import type { Layer, Model } from "./model.js";
import { WasmNetwork } from "./wasm-network.js";

export interface NetworkKernels {
  /** A row of logits for each row of features. */
  infer(features: Float32Array): Float32Array;
}

const ROWS_PER_PASS = 128;

/** Seats can share an instance: a call writes all the scratch that it reads, and never the weights. */
const networks: WeakMap<Model, WasmNetwork> = new WeakMap();

export function networkTwins(model: Model): Twins<NetworkKernels> {
  return {
    wasm(): NetworkKernels {
      const network = networks.get(model) ?? new WasmNetwork(model, ROWS_PER_PASS);
      networks.set(model, network);
      return { infer: (features: Float32Array): Float32Array => inferInWasm(network, features) };
    },
    ts: (): NetworkKernels => ({
      infer: (features: Float32Array): Float32Array => inferInTs(model, features),
    }),
  };
}

function inferInWasm(network: WasmNetwork, features: Float32Array): Float32Array {
  const { count } = network.model.actions;
  const rowCount = features.length / network.model.features.width;
  const logits = new Float32Array(rowCount * count);
  for (let first = 0; first < rowCount; first += ROWS_PER_PASS) {
    const rows = Math.min(ROWS_PER_PASS, rowCount - first);
    const padded = network.forward(features, first, rows);
    for (let row = 0; row < rows; row++) {
      for (let action = 0; action < count; action++)
        logits[(first + row) * count + action] = padded[row * network.last.width + action];
    }
  }
  return logits;
}

function inferInTs(model: Model, features: Float32Array): Float32Array {
  const { mean, scale } = model;
  const rowCount = features.length / model.features.width;
  const logits = new Float32Array(rowCount * model.actions.count);
  const normalised = new Float32Array(model.features.width);
  const outputs = model.layers.map((layer: Layer): Float32Array => new Float32Array(layer.outputs));
  for (let row = 0; row < rowCount; row++) {
    for (let column = 0; column < mean.length; column++)
      normalised[column] = Math.fround(features[row * mean.length + column] - mean[column]) * scale[column];
    for (const [index, layer] of model.layers.entries())
      applyLayer(layer, outputs[index - 1] ?? normalised, index > 0, outputs[index]);
    logits.set(outputs[outputs.length - 1], row * model.actions.count);
  }
  return logits;
}

/** Rounds and adds in the order of the WASM kernel, and skips the same zeros. */
function applyLayer(layer: Layer, values: Float32Array, isRectified: boolean, sums: Float32Array): void {
  const { inputs, outputs, weights, biases } = layer;
  sums.set(biases);
  for (let input = 0; input < inputs; input++) {
    const value = values[input];
    if (isRectified ? !(value > 0) : value === 0) continue;
    const start = input * outputs;
    for (let output = 0; output < outputs; output++)
      sums[output] += Math.fround(value * weights[start + output]);
  }
}
