import wasmBytes from "#wasm/network";
import { loadWasm } from "../backend/load-wasm.js";
import type { Layer, Model } from "./model.js";

type LayerPass = (
  layer: number,
  depth: number,
  width: number,
  inputs: number,
  outputs: number,
  rows: number,
) => void;

interface NetworkExports {
  readonly PANEL: WebAssembly.Global;
  allocate(bytes: number): number;
  reserveScratch(maxRows: number, maxWidth: number): void;
  readonly forward: LayerPass;
  readonly layerGradient: LayerPass;
  readonly inputGradient: LayerPass;
  normalise(values: number, rows: number, width: number, mean: number, scale: number): void;
  rectify(values: number, count: number): void;
  dropOut(values: number, count: number, rate: number, seed: number): void;
  gateDeltas(deltas: number, values: number, count: number, rate: number): void;
  adam(
    parameters: number,
    gradient: number,
    moments: number,
    count: number,
    rate: number,
    step: number,
  ): void;
}

/** A layer padded with zeros to the kernels' sizes. Padding gets no gradient, so it stays zero. */
export interface PlacedLayer {
  readonly depth: number;
  readonly width: number;
  /** In bytes from the first parameter. */
  readonly offset: number;
  /** The addresses of a batch before and after the layer. */
  readonly inputs: number;
  readonly outputs: number;
}

/** A model in a WASM instance of its own, with room for `maxRows` rows. */
export class WasmNetwork {
  readonly wasm: NetworkExports & { memory: WebAssembly.Memory } = loadWasm<NetworkExports>(wasmBytes);
  readonly layers: PlacedLayer[] = [];
  readonly last: PlacedLayer;
  readonly parameters: number;
  readonly parameterCount: number = 0;
  readonly model: Model;
  private readonly mean: number;
  private readonly scale: number;

  constructor(model: Model, maxRows: number) {
    this.model = model;
    this.mean = this.place(model.mean);
    this.scale = this.place(model.scale);
    const panel: number = this.wasm.PANEL.value;
    let depth = model.features.width;
    let inputs = this.allocate(maxRows * depth);
    for (const layer of model.layers) {
      const width = Math.ceil(layer.outputs / panel) * panel;
      const outputs = this.allocate(maxRows * width);
      this.layers.push({ depth, width, offset: this.parameterCount * 4, inputs, outputs });
      this.parameterCount += (depth + 1) * width;
      [depth, inputs] = [width, outputs];
    }
    this.last = this.layers[this.layers.length - 1];
    const widths = this.layers.map(({ width }: PlacedLayer): number => width);
    this.wasm.reserveScratch(maxRows, Math.max(model.features.width, ...widths));
    this.parameters = this.allocate(this.parameterCount);
    this.writeLayers();
  }

  allocate(floats: number): number {
    return this.wasm.allocate(floats * 4);
  }

  /** Good until the next `allocate`. */
  floats(address: number, count: number): Float32Array {
    return new Float32Array(this.wasm.memory.buffer, address, count);
  }

  /** The logits, in rows of `last.width`, good until the next call. `afterHidden` may change activations. */
  forward(
    features: Float32Array,
    firstRow: number,
    rows: number,
    afterHidden?: (layer: PlacedLayer) => void,
  ): Float32Array {
    const [first] = this.layers;
    const own = features.subarray(firstRow * first.depth, (firstRow + rows) * first.depth);
    this.floats(first.inputs, own.length).set(own);
    this.wasm.normalise(first.inputs, rows, first.depth, this.mean, this.scale);
    for (const layer of this.layers) {
      const { offset, depth, width, inputs, outputs } = layer;
      this.wasm.forward(this.parameters + offset, depth, width, inputs, outputs, rows);
      if (layer === this.last) break;
      this.wasm.rectify(outputs, rows * width);
      afterHidden?.(layer);
    }
    return this.floats(this.last.outputs, rows * this.last.width);
  }

  /** A copy, without the padding, of the parameters or of a block laid out like them. */
  readLayers(block: number): Layer[] {
    return this.model.layers.map(({ inputs, outputs }: Layer, index: number): Layer => {
      const weights = new Float32Array(inputs * outputs);
      for (let row = 0; row < inputs; row++) weights.set(this.row(block, index, row), row * outputs);
      return { inputs, outputs, weights, biases: this.row(block, index, this.layers[index].depth).slice() };
    });
  }

  private place(values: Float32Array): number {
    const address = this.allocate(values.length);
    this.floats(address, values.length).set(values);
    return address;
  }

  private writeLayers(): void {
    for (const [index, { inputs, outputs, weights, biases }] of this.model.layers.entries()) {
      for (let row = 0; row < inputs; row++)
        this.row(this.parameters, index, row).set(weights.subarray(row * outputs, (row + 1) * outputs));
      this.row(this.parameters, index, this.layers[index].depth).set(biases);
    }
  }

  private row(block: number, layerIndex: number, row: number): Float32Array {
    const { offset, width } = this.layers[layerIndex];
    return this.floats(block + offset + row * width * 4, this.model.layers[layerIndex].outputs);
  }
}
