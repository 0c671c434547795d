import { type Backend, noSpan, type Span } from "../core/tools.js";
import { bindTs, bindWasm } from "./bind.js";
import type { KernelModule, Members } from "./kernel-module.js";
import { kernelHost } from "./load-wasm.js";
import { aroundMethods, bindBoth, crossChecked, crossCheckedExports } from "./verify.js";

/**
 * Two ways to get the same kernels: an object of methods that leave their arguments alone and return
 * numbers, arrays or plain objects. Under `verify`, only what they return is compared.
 */
export interface Twins<Kernels extends object> {
  wasm(): Kernels;
  ts(): Kernels;
}

/** A turn is one. */
export interface BackendChoice {
  readonly backend: Backend;
  readonly span?: Span;
}

/** A class around a module's exports, whose methods are as those of `Twins`. */
export type Facade<Exports, Kernels> = new (exports: Exports) => Kernels;

/** A module's instances for one backend: one, or for `verify` two. */
interface Opened {
  readonly instances: readonly Members[];
  /** By facade, or by null for the exports themselves. */
  readonly kernels: Map<unknown, object>;
}

/** Profilers tell kernels from an author's spans by this prefix. */
export const KERNEL_SPAN_PREFIX = "kernel:";

const openedModules: WeakMap<KernelModule, Partial<Record<Backend, Opened>>> = new WeakMap();

/**
 * The kernels of the chosen backend. Pass a turn as `choice`, and `profile` times each method. A module has
 * one instance for each backend, so asking again is cheap. With a `facade`, the result is an object of that
 * class, and it is its methods that are timed and compared.
 */
export function selectBackend<Kernels extends object>(
  source: KernelModule<Kernels> | Twins<Kernels>,
  choice: BackendChoice,
): Kernels;
export function selectBackend<Exports extends object, Kernels extends object>(
  source: KernelModule<Exports>,
  choice: BackendChoice,
  facade: Facade<Exports, Kernels>,
): Kernels;
export function selectBackend(
  source: KernelModule | Twins<object>,
  { backend, span = noSpan }: BackendChoice,
  facade?: Facade<object, object>,
): object {
  let kernels: object;
  if ("signatures" in source) kernels = open(source, backend, facade);
  else kernels = backend === "verify" ? crossChecked(source.wasm(), source.ts()) : source[backend]();
  // By name, because a packed bot brings its own copy of the function.
  if (span.name === noSpan.name) return kernels;
  return aroundMethods(kernels, (name: string, call: () => unknown): unknown =>
    span(KERNEL_SPAN_PREFIX + name, call),
  );
}

/** The same kernels with a memory of their own. */
export function separately<Exports extends object>(module: KernelModule<Exports>): KernelModule<Exports> {
  return { ...module };
}

function open(module: KernelModule, backend: Backend, facade?: Facade<object, object>): object {
  const byBackend = openedModules.get(module) ?? {};
  openedModules.set(module, byBackend);
  byBackend[backend] ??= { instances: bindFor(module, backend), kernels: new Map() };
  const { instances, kernels } = byBackend[backend];
  const known = kernels.get(facade);
  if (known !== undefined) return known;
  const [first, second] = facade
    ? instances.map((exports: Members): object => new facade(exports))
    : instances;
  let made = first;
  if (second)
    made = facade ? crossChecked(first, second) : crossCheckedExports(module, instances[0], instances[1]);
  kernels.set(facade, made);
  return made;
}

function bindFor(module: KernelModule, backend: Backend): Members[] {
  if (backend === "verify") return bindBoth(module);
  return [backend === "wasm" ? bindWasm(module, kernelHost) : bindTs(module, kernelHost, false)];
}
