import { createRequire } from "node:module";
import { compileFunction } from "node:vm";
import { InputError, messageOf } from "../core/errors.js";
import type { CompiledModule, ModuleFactory } from "./compiled-module.js";

/** A packed file is its settings, the kit, the bot's own code and a launcher. */
interface PackParts {
  readonly kit: string;
  readonly own: string;
  readonly ownStart: number;
}

const KIT_START = "\nfunction halyardOpen(";
const OWN_START = "\n  const module = {};";
const OWN_END = "\n  return halyardContents.open(module.exports, require);";

const require: NodeJS.Require = createRequire(import.meta.url);
/** By their text. A ladder's bots mostly hold the same kit, and one copy stays compiled and warm for them all. */
const kits: Map<string, CompiledModule["kit"]> = new Map();
const factories: Map<string, ModuleFactory> = new Map();

/** A module's code without the kit that is packed with it, or its source map. */
export function ownCodeOf(code: string): string {
  return partsOf(code)?.own ?? code.replace(/^\/\/# sourceMappingURL=.*/m, "");
}

export function compilePack(code: string, path: string): CompiledModule {
  const parts = partsOf(code);
  try {
    const kit = parts && kits.get(parts.kit);
    if (kit) return { kit, require, factory: compileOwnCode(code, parts, path) };
    const compiled = openWhole(code, path);
    if (compiled !== undefined && parts !== null) kits.set(parts.kit, compiled.kit);
    if (compiled !== undefined) return compiled;
  } catch (error) {
    throw new InputError(`${path}: is a damaged packed bot (${messageOf(error)})`);
  }
  throw new InputError(`${path}: is a packed bot that was cut short`);
}

/** Null for a module that is not packed, or whose packed file has been reformatted. */
function partsOf(code: string): PackParts | null {
  const [kitStart, ownStart, ownEnd] = [
    code.indexOf(KIT_START),
    code.indexOf(OWN_START),
    code.lastIndexOf(OWN_END),
  ];
  if (kitStart < 0 || ownStart < kitStart || ownEnd < ownStart) return null;
  return { kit: code.slice(kitStart, ownStart), own: code.slice(ownStart, ownEnd), ownStart };
}

/** A packed file that finds a `halyardHost` hands over its contents and does not start to play. */
function openWhole(code: string, path: string): CompiledModule | undefined {
  let compiled: CompiledModule | undefined;
  compileFunction(code, ["halyardHost"], { filename: path })(
    (open: (load: NodeJS.Require) => CompiledModule): void => {
      compiled = open(require);
    },
  );
  return compiled;
}

function compileOwnCode(code: string, { own, ownStart }: PackParts, path: string): ModuleFactory {
  const key = `${path}\n${own}`;
  const lineOffset = code.slice(0, ownStart).split("\n").length - 1;
  const body = `"use strict";${own}\nreturn module.exports;`;
  const factory =
    factories.get(key) ?? compileFunction(body, ["require"], { filename: path, lineOffset })(require);
  factories.set(key, factory);
  return factory;
}
