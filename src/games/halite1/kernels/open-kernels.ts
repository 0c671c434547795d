import { selectBackend } from "../../../backend/select-backend.js";
import type { Tools } from "../../../core/tools.js";
import type { Kernels } from "./kernels.js";
import { fight } from "./twin/fight.js";
import { tunnel } from "./twin/tunnel.js";
import { WasmKernels } from "./wasm-kernels.js";

let instance: WasmKernels | undefined;

function sharedInstance(): Kernels {
  instance ??= new WasmKernels();
  return instance;
}

export function openKernels(tools: Tools): Kernels {
  return selectBackend({ wasm: sharedInstance, ts: (): Kernels => ({ fight, tunnel }) }, tools);
}
