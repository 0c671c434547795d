import { type Backend, noSpan, type Span } from "../core/tools.js";
import { firstDisagreement } from "./disagreement.js";
import { raiseMismatch } from "./mismatch-watch.js";

/**
 * Two ways to get the same kernels: an object of methods that leave their arguments alone and return
 * numbers, arrays or plain objects. Under `verify`, only what they return is compared.
 */
export interface Twins<Kernels extends object> {
  wasm(): Kernels;
  ts(): Kernels;
}

type Method = (...args: unknown[]) => unknown;

/** Profilers tell kernels from an author's spans by this prefix. */
export const KERNEL_SPAN_PREFIX = "kernel:";

/** The kernels of the chosen backend. Pass a turn as `choice`, and `profile` times each method. */
export function selectBackend<Kernels extends object>(
  twins: Twins<Kernels>,
  choice: { readonly backend: Backend; readonly span?: Span },
): Kernels {
  const { backend, span = noSpan } = choice;
  const kernels = backend === "verify" ? crossChecked(twins.wasm(), twins.ts()) : twins[backend]();
  // By name, because a packed bot brings its own copy of the function.
  if (span.name === noSpan.name) return kernels;
  return aroundMethods(kernels, (name: string, call: () => unknown): unknown =>
    span(KERNEL_SPAN_PREFIX + name, call),
  );
}

function crossChecked<Kernels extends object>(wasm: Kernels, twin: Kernels): Kernels {
  return aroundMethods(wasm, (name: string, call: () => unknown, args: unknown[]): unknown => {
    const result = call();
    const disagreement = firstDisagreement(result, (twin as Record<string, Method>)[name](...args));
    if (disagreement !== null) raiseMismatch(`backends disagree at ${name}()${disagreement}`);
    return result;
  });
}

function aroundMethods<Kernels extends object>(
  kernels: Kernels,
  around: (name: string, call: () => unknown, args: unknown[]) => unknown,
): Kernels {
  return new Proxy(kernels, {
    get(target: Kernels, name: string): unknown {
      const member = (target as Record<string, unknown>)[name];
      if (typeof member !== "function") return member;
      return (...args: unknown[]): unknown => around(name, (): unknown => member.apply(target, args), args);
    },
  });
}
