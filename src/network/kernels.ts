import { type Exports, kernels } from "#wasm/network/inference";
import type { KernelModule } from "../backend/kernel-module.js";
import { type BackendChoice, type Facade, selectBackend, separately } from "../backend/select-backend.js";
import type { Model } from "./model.js";
import { Network, NetworkLayout } from "./network.js";

const ROWS_PER_PASS = 128;
/** Each may become 32. */
const PER_ACTION_ROWS_PER_PASS = 8;

/** Seats can share an instance: a call writes all the scratch that it reads, and never the weights. */
const loaded: WeakMap<Model, [KernelModule<Exports>, Facade<Exports, Inference>]> = new WeakMap();

export class Inference {
  private readonly network: Network;
  private readonly rowsPerPass: number;

  constructor(model: Model, core: Exports) {
    this.rowsPerPass = model.features.perAction ? PER_ACTION_ROWS_PER_PASS : ROWS_PER_PASS;
    this.network = new Network(core, new NetworkLayout(model, this.rowsPerPass));
  }

  /** A row of logits for each row of features. Those that `masks` forbid may be left out, as 0. */
  infer(features: Float32Array, masks?: Uint32Array): Float32Array {
    const { model, stride } = this.network.layout;
    const { count } = model.actions;
    const { width } = model.features;
    const rowCount = features.length / width;
    const logits = new Float32Array(rowCount * count);
    for (let first = 0; first < rowCount; first += this.rowsPerPass) {
      const rows = Math.min(this.rowsPerPass, rowCount - first);
      const padded = this.network.forward(
        features.subarray(first * width, (first + rows) * width),
        masks?.subarray(first),
      );
      for (let row = 0; row < rows; row++) {
        for (let action = 0; action < count; action++)
          logits[(first + row) * count + action] = padded[row * stride + action];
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
