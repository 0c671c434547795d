import { instantiateSync } from "@assemblyscript/loader";
import type { KernelHost } from "./kernel-module.js";
import { raiseMismatch } from "./mismatch-watch.js";

type Instance<Exports> = Exports & { memory: WebAssembly.Memory };

const compiledModules: Map<string, WebAssembly.Module> = new Map();

/** The console is looked up at each call, since a bot's runner replaces it with the bot's log. */
export const kernelHost: KernelHost = {
  log: (text: string): void => console.log(text),
  trap(message: string, place: string): never {
    throw new Error(`${place}: ${message}`);
  },
  fail: (message: string, place: string): never => raiseMismatch(`${place}: ${message}`),
};

/** A fresh instance of an embedded module, with its bare exports. Growing its memory empties every view of it. */
export function loadWasm<Exports extends object>(base64: string): Instance<Exports> {
  return instantiate(base64, kernelHost);
}

export function instantiate<Exports extends object>(base64: string, host: KernelHost): Instance<Exports> {
  const compiled = compiledModules.get(base64) ?? new WebAssembly.Module(Buffer.from(base64, "base64"));
  compiledModules.set(base64, compiled);
  let text = (_address: number): string => "a fault while the kernel started";
  const env: Record<string, unknown> = {
    abort: (message: number, file: number, line: number): never =>
      host.trap(message === 0 ? "thrown" : text(message), `${text(file).replace("~lib/", "")}:${line}`),
  };
  const early: number[] = [];
  let log = (address: number): unknown => early.push(address);
  for (const { name } of WebAssembly.Module.imports(compiled)) {
    if (name.startsWith("console.")) env[name] = (address: number): unknown => log(address);
    else if (name.startsWith("Math.")) env[name] = Math[name.slice("Math.".length) as keyof Math];
  }
  const { instance, exports } = instantiateSync(compiled, { env: env as WebAssembly.ModuleImports });
  // Text can be read only once the instance has handed over its memory.
  text = exports.__getString;
  log = (address: number): void => host.log(text(address));
  early.forEach(log);
  return instance.exports as Instance<Exports>;
}
