import { dirname } from "node:path";
import { pathToFileURL } from "node:url";

export type ModuleExports = Readonly<Record<string, unknown>>;

/**
 * What a bundle's `module.exports` is. Each call runs the bot's modules afresh, so two seats never share
 * state. `importHost` supplies `halyard`, `halyard/<game>` and Node's own modules.
 */
export type ModuleFactory = (
  importHost: (specifier: string) => unknown,
  deliver: (exports: ModuleExports) => void,
  importMeta: { readonly url: string; readonly filename: string; readonly dirname: string },
) => Promise<void>;

/** A bundle and what it imports: the running installation's kit, or the copy in a packed file. */
export interface CompiledModule {
  readonly factory: ModuleFactory;
  readonly kit: ReadonlyMap<string, unknown>;
  readonly require: (specifier: string) => unknown;
}

/** Runs the module afresh, as if it stood at `path`. */
export function instantiate({ factory, kit, require }: CompiledModule, path: string): Promise<ModuleExports> {
  const importHost = (specifier: string): unknown => kit.get(specifier) ?? require(specifier);
  const importMeta = { url: pathToFileURL(path).href, filename: path, dirname: dirname(path) };
  return new Promise((deliver: (exports: ModuleExports) => void, reject: (error: unknown) => void): void => {
    factory(importHost, deliver, importMeta).catch(reject);
  });
}
