import { instantiateSync } from "@assemblyscript/loader";

const compiledModules: Map<string, WebAssembly.Module> = new Map();

/** A fresh instance of an embedded module. Growing its memory empties every view of that memory. */
export function loadWasm<Exports extends object>(base64: string): Exports & { memory: WebAssembly.Memory } {
  const compiled = compiledModules.get(base64) ?? new WebAssembly.Module(Buffer.from(base64, "base64"));
  compiledModules.set(base64, compiled);
  return instantiateSync(compiled).instance.exports as Exports & { memory: WebAssembly.Memory };
}
