import { selectBackend } from "../backend/select-backend.js";
import type { Size } from "../core/match.js";
import type { Backend, Span } from "../core/tools.js";
import { Grid } from "./grid.js";
import type { GridKernels } from "./kernels.js";
import { twinKernels } from "./twin/index.js";
import { WasmKernels } from "./wasm-kernels.js";

const instances: Map<string, GridKernels> = new Map();

function sharedInstance(wasm: string): GridKernels {
  const kernels = instances.get(wasm) ?? new WasmKernels(wasm);
  instances.set(wasm, kernels);
  return kernels;
}

/** A grid on the chosen backend. `wasm` is a game's embedded module, which re-exports `assembly/shared/grid`. */
export function openGrid(
  size: Size,
  wasm: string,
  choice: { readonly backend: Backend; readonly span?: Span },
): Grid {
  const twins = { wasm: (): GridKernels => sharedInstance(wasm), ts: (): GridKernels => twinKernels };
  return new Grid(size, selectBackend(twins, choice));
}
