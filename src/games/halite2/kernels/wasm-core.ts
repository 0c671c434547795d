import base64 from "#wasm/halite2";
import { loadWasm } from "../../../backend/load-wasm.js";
import { type Buffers, type Core, INTEGER_BUFFERS, REAL_BUFFERS, type Routines } from "./core.js";

/** The module allocates everything as it starts, so these views are never emptied. */
export function createWasmCore(): Core {
  const exports = loadWasm<Routines & Record<keyof Buffers, WebAssembly.Global>>(base64);
  const addressOf = (name: string): number => exports[name as keyof Buffers].value;
  const buffers: Record<string, Float64Array | Int32Array> = {};
  for (const [name, length] of Object.entries(REAL_BUFFERS)) {
    buffers[name] = new Float64Array(exports.memory.buffer, addressOf(name), length);
  }
  for (const [name, length] of Object.entries(INTEGER_BUFFERS)) {
    buffers[name] = new Int32Array(exports.memory.buffer, addressOf(name), length);
  }
  return { buffers: buffers as Buffers, routines: exports };
}
