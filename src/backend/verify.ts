import { BackendMismatch } from "../core/errors.js";
import { bindTs, bindWasm, type Call, copyOf, type Numbers } from "./bind.js";
import { firstDisagreement } from "./disagreement.js";
import type { KernelHost, KernelModule, Members } from "./kernel-module.js";
import { kernelHost } from "./load-wasm.js";
import { raiseMismatch } from "./mismatch-watch.js";

const silentHost: KernelHost = { ...kernelHost, log: (): void => {} };

/** The WebAssembly that ships, and the JavaScript with its checks on. Only one of them logs. */
export function bindBoth(module: KernelModule): [wasm: Members, ts: Members] {
  return [bindWasm(module, silentHost), bindTs(module, kernelHost, true)];
}

export function aroundMethods<Kernels extends object>(
  kernels: Kernels,
  around: (name: string, call: () => unknown, args: unknown[]) => unknown,
): Kernels {
  return new Proxy(kernels, {
    get(target: Kernels, name: string): unknown {
      const member = (target as Members)[name];
      if (typeof member !== "function") return member;
      return (...args: unknown[]): unknown => around(name, (): unknown => member.apply(target, args), args);
    },
  });
}

function compare(what: string, wasm: unknown, ts: unknown): void {
  const disagreement = firstDisagreement(wasm, ts);
  if (disagreement !== null) raiseMismatch(`backends disagree at ${what}${disagreement}`);
}

/** Compares what the methods return. `ts` goes first, so that its checks stop a fault before it spoils memory. */
export function crossChecked<Kernels extends object>(wasm: Kernels, ts: Kernels): Kernels {
  return aroundMethods(wasm, (name: string, call: () => unknown, args: unknown[]): unknown => {
    const expected = (ts as Record<string, Call>)[name](...args);
    const result = call();
    compare(`${name}()`, result, expected);
    return result;
  });
}

/** For a module's own exports: also compares the arrays that were passed, and the exported variables. */
export function crossCheckedExports({ signatures }: KernelModule, wasm: Members, ts: Members): Members {
  const variables = Object.keys(signatures).filter((name) => signatures[name].parameters === undefined);
  return aroundMethods(wasm, (name: string, call: () => unknown, args: unknown[]): unknown => {
    const counterparts = new Map<unknown, unknown>();
    for (const variable of variables) {
      if (!ArrayBuffer.isView(wasm[variable])) continue;
      (ts[variable] as Numbers).set(wasm[variable] as Numbers);
      counterparts.set(wasm[variable], ts[variable]);
    }
    const passed = args.filter((arg) => ArrayBuffer.isView(arg) && !counterparts.has(arg)) as Numbers[];
    for (const array of passed) counterparts.set(array, copyOf(array));
    let expected: unknown;
    try {
      expected = (ts[name] as Call)(...args.map((arg) => counterparts.get(arg) ?? arg));
    } catch (error) {
      try {
        // A `throw` must leave both sides in the same state.
        if (!(error instanceof BackendMismatch)) call();
      } catch {
        // WebAssembly's own traps name no line.
      }
      throw error;
    }
    const result = call();
    compare(`${name}()`, result, expected);
    for (const array of passed) {
      compare(
        `${name}(), in ${signatures[name].parameters?.[args.indexOf(array)]?.[0]}`,
        array,
        counterparts.get(array),
      );
    }
    for (const variable of variables) compare(`${name}(), in ${variable}`, wasm[variable], ts[variable]);
    return result;
  });
}
