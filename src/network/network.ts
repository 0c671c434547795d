import { type Exports, PANEL } from "#wasm/network/inference";
import { InputError } from "../core/errors.js";
import { inputWidth, passesPerRow, writeCandidates } from "./candidates.js";
import type { Layer, Model } from "./model.js";

/** A layer padded with zeros to the kernels' sizes. Padding gets no gradient, so it stays zero. */
export interface PlacedLayer {
  readonly depth: number;
  readonly width: number;
  /** From the first parameter. */
  readonly offset: number;
  /** Where a batch stands before and after the layer. */
  readonly inputs: number;
  readonly outputs: number;
}

const MAX_FLOATS: number = 2 ** 27;

function padded(count: number): number {
  return Math.ceil(count / PANEL) * PANEL;
}

/** Where a model and its batches of up to `maxRows` rows stand among the kernels' `floats`. */
export class NetworkLayout {
  readonly model: Model;
  /** Of the layers' batches, which have a row for each allowed action if the features are `perAction`. */
  readonly maxRows: number;
  /** Between two rows of logits. */
  readonly stride: number;
  readonly layers: PlacedLayer[] = [];
  readonly last: PlacedLayer;
  readonly mean: number;
  readonly scale: number;
  readonly parameters: number;
  readonly parameterCount: number = 0;
  length: number = 0;

  constructor(model: Model, rows: number) {
    const maxRows = rows * passesPerRow(model);
    this.model = model;
    this.maxRows = maxRows;
    let depth = inputWidth(model);
    this.mean = this.place(depth);
    this.scale = this.place(depth);
    let inputs = this.place(maxRows * depth);
    for (const layer of model.layers) {
      const width = padded(layer.outputs);
      const outputs = this.place(maxRows * width);
      this.layers.push({ depth, width, offset: this.parameterCount, inputs, outputs });
      this.parameterCount += (depth + 1) * width;
      [depth, inputs] = [width, outputs];
    }
    this.last = this.layers[this.layers.length - 1];
    this.stride = model.features.perAction ? model.actions.count : this.last.width;
    this.parameters = this.place(this.parameterCount);
  }

  /** Adds a block, and returns its start. */
  place(count: number): number {
    const start = this.length;
    this.length += padded(count);
    return start;
  }
}

/** A model in an instance of the kernels that nothing else uses. */
export class Network<Core extends Exports = Exports> {
  readonly core: Core;
  readonly layout: NetworkLayout;
  /** How many rows the layers had in the last `forward`. */
  passes: number = 0;
  private readonly floats: Float32Array;
  /** For `perAction` features: the logits or their gradient, and the place there of each of the layers' rows. */
  private readonly scores: {
    readonly logits: Float32Array;
    readonly deltas: Float32Array;
    readonly places: Int32Array;
  } | null;

  constructor(core: Core, layout: NetworkLayout) {
    const { model, layers, maxRows, length } = layout;
    const widths = layers.map(({ width }: PlacedLayer): number => width);
    if (length > MAX_FLOATS) throw new InputError("a batch of this network takes more than 512 MiB");
    core.reserveFloats(length, maxRows, Math.max(layers[0].depth, ...widths));
    this.scores = model.features.perAction
      ? {
          logits: new Float32Array(maxRows),
          deltas: new Float32Array(maxRows),
          places: new Int32Array(maxRows),
        }
      : null;
    this.core = core;
    this.layout = layout;
    this.floats = core.floats;
    this.floats.set(model.mean, layout.mean);
    this.floats.set(model.scale, layout.scale);
    for (const [index, { inputs, outputs, weights, biases }] of model.layers.entries()) {
      for (let row = 0; row < inputs; row++)
        this.row(layout.parameters, index, row).set(weights.subarray(row * outputs, (row + 1) * outputs));
      this.row(layout.parameters, index, layers[index].depth).set(biases);
    }
  }

  block(start: number, count: number): Float32Array {
    return this.floats.subarray(start, start + count);
  }

  /** The logits, in rows of `stride`, good until the next call. `afterHidden` may change activations. */
  forward(
    features: Float32Array,
    masks?: ArrayLike<number>,
    afterHidden?: (layer: PlacedLayer) => void,
  ): Float32Array {
    const { core, scores } = this;
    const { model, layers, last, mean, scale, parameters, stride } = this.layout;
    const [first] = layers;
    const given = features.length / model.features.width;
    if (scores === null) this.floats.set(features, first.inputs);
    const rows = scores
      ? writeCandidates(model, features, masks, this.floats.subarray(first.inputs), scores.places)
      : given;
    this.passes = rows;
    core.normalise(first.inputs, rows, first.depth, mean, scale);
    for (const layer of layers) {
      const { offset, depth, width, inputs, outputs } = layer;
      core.forward(parameters + offset, depth, width, inputs, outputs, rows);
      if (layer === last) break;
      core.rectify(outputs, rows * width);
      afterHidden?.(layer);
    }
    const outputs = this.block(last.outputs, rows * last.width);
    if (scores === null) return outputs;
    const logits = scores.logits.subarray(0, given * stride).fill(0);
    for (let row = 0; row < rows; row++) logits[scores.places[row]] = outputs[row * last.width];
    return logits;
  }

  /** `write` is handed room for a gradient at the last logits, which becomes the last layer's at `block`. */
  takeDeltas(block: number, write: (deltas: Float32Array) => void): void {
    const { scores, passes } = this;
    const { width } = this.layout.last;
    const deltas = this.block(block, passes * width);
    write(scores?.deltas ?? deltas);
    for (let row = 0; scores && row < passes; row++) deltas[row * width] = scores.deltas[scores.places[row]];
  }

  /** A copy, without the padding, of the parameters or of a block laid out like them. */
  readLayers(block: number): Layer[] {
    const { model, layers } = this.layout;
    return model.layers.map(({ inputs, outputs }: Layer, index: number): Layer => {
      const weights = new Float32Array(inputs * outputs);
      for (let row = 0; row < inputs; row++) weights.set(this.row(block, index, row), row * outputs);
      return { inputs, outputs, weights, biases: this.row(block, index, layers[index].depth).slice() };
    });
  }

  private row(block: number, layerIndex: number, row: number): Float32Array {
    const { offset, width } = this.layout.layers[layerIndex];
    return this.block(block + offset + row * width, this.layout.model.layers[layerIndex].outputs);
  }
}
