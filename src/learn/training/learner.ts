import { type Exports, kernels } from "#wasm/network";
import { selectBackend, separately } from "../../backend/select-backend.js";
import { mixSeed } from "../../core/random.js";
import type { Layer, Model } from "../../network/model.js";
import { Network, NetworkLayout, type PlacedLayer } from "../../network/network.js";

interface Inputs {
  readonly features: Float32Array;
  readonly masks?: ArrayLike<number>;
}

export interface Loss<Batch> {
  /** `outputs` and `deltas` are in rows of `stride`. `deltas` gets the gradient of the batch's summed loss. */
  add(batch: Batch, outputs: Float32Array, stride: number, deltas?: Float32Array): void;
}

/** A network with its gradient and Adam's state, for batches of up to `maxRows`. */
export class Learner {
  /** Adam's running means and mean squares: with `steps` and the model, all that a resumed run needs. */
  readonly moments: Float32Array;
  steps: number = 0;
  private readonly network: Network<Exports>;
  private readonly momentsAt: number;
  private readonly gradient: number;
  /** For each layer, the place of the loss's gradient at its outputs. */
  private readonly deltas: readonly number[];

  constructor(model: Model, maxRows: number, backend: "wasm" | "ts" = "wasm") {
    const layout = new NetworkLayout(model, maxRows);
    this.gradient = layout.place(layout.parameterCount);
    this.deltas = layout.layers.map(({ width }: PlacedLayer): number => layout.place(layout.maxRows * width));
    this.momentsAt = layout.place(2 * layout.parameterCount);
    this.network = new Network(selectBackend(separately(kernels), { backend }), layout);
    this.moments = this.network.block(this.momentsAt, 2 * layout.parameterCount);
  }

  currentModel(): Model {
    return { ...this.network.layout.model, layers: this.network.readLayers(this.network.layout.parameters) };
  }

  currentGradient(): Layer[] {
    return this.network.readLayers(this.gradient);
  }

  score<Batch extends Inputs>(batch: Batch, objective: Loss<Batch>): void {
    objective.add(batch, this.network.forward(batch.features, batch.masks), this.network.layout.stride);
  }

  /** Finds the gradient of the batch's summed loss, so a row counts the same in a short batch. */
  backpropagate<Batch extends Inputs>(
    batch: Batch,
    objective: Loss<Batch>,
    dropout: number,
    seed: number,
  ): void {
    const { network, deltas } = this;
    const { core } = network;
    const { layers, stride } = network.layout;
    const logits = network.forward(
      batch.features,
      batch.masks,
      ({ outputs, width, offset }: PlacedLayer): void => {
        if (dropout > 0)
          core.dropOut(outputs, network.passes * width, dropout, mixSeed(seed, this.steps, 4 * offset));
      },
    );
    const rows = network.passes;
    network.takeDeltas(deltas[layers.length - 1], (atLogits) =>
      objective.add(batch, logits, stride, atLogits),
    );
    for (let index = layers.length - 1; index >= 0; index--) {
      const { offset, depth, width, inputs } = layers[index];
      core.layerGradient(this.gradient + offset, depth, width, inputs, deltas[index], rows);
      if (index === 0) break;
      core.inputGradient(
        network.layout.parameters + offset,
        depth,
        width,
        deltas[index - 1],
        deltas[index],
        rows,
      );
      core.gateDeltas(deltas[index - 1], inputs, rows * depth, dropout);
    }
  }

  update(learningRate: number): void {
    const { core, layout } = this.network;
    const { parameters, parameterCount } = layout;
    core.adam(parameters, this.gradient, this.momentsAt, parameterCount, learningRate, ++this.steps);
  }
}
