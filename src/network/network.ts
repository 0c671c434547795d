import { type Exports, PANEL } from "#wasm/network/inference";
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

function padded(count: number): number {
  return Math.ceil(count / PANEL) * PANEL;
}

/** Where a model and its batches of up to `maxRows` rows stand among the kernels' `floats`. */
export class NetworkLayout {
  readonly model: Model;
  readonly maxRows: number;
  readonly layers: PlacedLayer[] = [];
  readonly last: PlacedLayer;
  readonly mean: number;
  readonly scale: number;
  readonly parameters: number;
  readonly parameterCount: number = 0;
  length: number = 0;

  constructor(model: Model, maxRows: number) {
    this.model = model;
    this.maxRows = maxRows;
    let depth = model.features.width;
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
  private readonly floats: Float32Array;

  constructor(core: Core, layout: NetworkLayout) {
    const { model, layers, maxRows, length } = layout;
    const widths = layers.map(({ width }: PlacedLayer): number => width);
    core.reserveFloats(length, maxRows, Math.max(model.features.width, ...widths));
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

  /** The logits, in rows of `last.width`, good until the next call. `afterHidden` may change activations. */
  forward(
    features: Float32Array,
    firstRow: number,
    rows: number,
    afterHidden?: (layer: PlacedLayer) => void,
  ): Float32Array {
    const { core } = this;
    const { layers, last, mean, scale, parameters } = this.layout;
    const [first] = layers;
    this.floats.set(features.subarray(firstRow * first.depth, (firstRow + rows) * first.depth), first.inputs);
    core.normalise(first.inputs, rows, first.depth, mean, scale);
    for (const layer of layers) {
      const { offset, depth, width, inputs, outputs } = layer;
      core.forward(parameters + offset, depth, width, inputs, outputs, rows);
      if (layer === last) break;
      core.rectify(outputs, rows * width);
      afterHidden?.(layer);
    }
    return this.block(last.outputs, rows * last.width);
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
