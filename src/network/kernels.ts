import { type Exports, kernels } from "#wasm/network/inference";
import type { KernelModule } from "../backend/kernel-module.js";
import { type BackendChoice, type Facade, selectBackend, separately } from "../backend/select-backend.js";
import type { Model } from "./model.js";
import { Network, NetworkLayout } from "./network.js";

const ROWS_PER_PASS = 128;

/** Seats can share an instance: a call writes all the scratch that it reads, and never the weights. */
const loaded: WeakMap<Model, [KernelModule<Exports>, Facade<Exports, Inference>]> = new WeakMap();

export class Inference {
  private readonly network: Network;

  constructor(model: Model, core: Exports) {
    this.network = new Network(core, new NetworkLayout(model, ROWS_PER_PASS));
  }

  /** A row of logits for each row of features. */
  infer(features: Float32Array): Float32Array {
    const { model, last } = this.network.layout;
    const { count } = model.actions;
    const rowCount = features.length / model.features.width;
    const logits = new Float32Array(rowCount * count);
    for (let first = 0; first < rowCount; first += ROWS_PER_PASS) {
      const rows = Math.min(ROWS_PER_PASS, rowCount - first);
      const padded = this.network.forward(features, first, rows);
      for (let row = 0; row < rows; row++) {
        for (let action = 0; action < count; action++)
          logits[(first + row) * count + action] = padded[row * last.width + action];
      }
    }
    return logits;
  }
}

export function inferenceFor(model: Model, choice: BackendChoice): Inference {
  const [module, facade] = loaded.get(model) ?? [separately(kernels), Inference.bind(null, model)];
  loaded.set(model, [module, facade]);
  return selectBackend(module, choice, facade);
}
