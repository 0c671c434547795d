import { mixSeed } from "../../core/random.js";
import type { StoredRows } from "../../dataset/rows.js";
import type { Layer, Model } from "../../network/model.js";
import { type PlacedLayer, WasmNetwork } from "../../network/wasm-network.js";
import type { Objective } from "./objective.js";

/** A network with its gradient and Adam's state, for batches of up to `maxRows`. */
export class Learner {
  /** Adam's running means and mean squares: with `steps` and the model, all that a resumed run needs. */
  readonly moments: Float32Array;
  steps: number = 0;
  private readonly network: WasmNetwork;
  private readonly gradient: number;
  /** For each layer, the address of the loss's gradient at its outputs. */
  private readonly deltas: readonly number[];

  constructor(model: Model, maxRows: number) {
    const network = new WasmNetwork(model, maxRows);
    this.network = network;
    this.gradient = network.allocate(network.parameterCount);
    this.deltas = network.layers.map(({ width }: PlacedLayer): number => network.allocate(maxRows * width));
    this.moments = network.floats(network.allocate(2 * network.parameterCount), 2 * network.parameterCount);
  }

  currentModel(): Model {
    return { ...this.network.model, layers: this.network.readLayers(this.network.parameters) };
  }

  currentGradient(): Layer[] {
    return this.network.readLayers(this.gradient);
  }

  score(batch: StoredRows, objective: Objective): void {
    objective.add(
      batch,
      this.network.forward(batch.features, 0, batch.actions.length),
      this.network.last.width,
    );
  }

  /** Finds the gradient of the batch's summed loss, so a row counts the same in a short batch. */
  backpropagate(batch: StoredRows, objective: Objective, dropout: number, seed: number): void {
    const { network, deltas } = this;
    const { wasm, layers, last } = network;
    const rows = batch.actions.length;
    const logits = network.forward(
      batch.features,
      0,
      rows,
      ({ outputs, width, offset }: PlacedLayer): void => {
        if (dropout > 0) wasm.dropOut(outputs, rows * width, dropout, mixSeed(seed, this.steps, offset));
      },
    );
    objective.add(batch, logits, last.width, network.floats(deltas[layers.length - 1], logits.length));
    for (let index = layers.length - 1; index >= 0; index--) {
      const { offset, depth, width, inputs } = layers[index];
      wasm.layerGradient(this.gradient + offset, depth, width, inputs, deltas[index], rows);
      if (index === 0) break;
      wasm.inputGradient(network.parameters + offset, depth, width, deltas[index - 1], deltas[index], rows);
      wasm.gateDeltas(deltas[index - 1], inputs, rows * depth, dropout);
    }
  }

  update(learningRate: number): void {
    const { wasm, parameters, parameterCount } = this.network;
    wasm.adam(parameters, this.gradient, this.moments.byteOffset, parameterCount, learningRate, ++this.steps);
  }
}
