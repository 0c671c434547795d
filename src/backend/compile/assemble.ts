import { readFileSync, statSync } from "node:fs";
import { join, relative, resolve } from "node:path";
import type { Program } from "assemblyscript";
import { main } from "assemblyscript/asc";
import { InputError } from "../../core/errors.js";
import { HEAP_TOP } from "../kernel-module.js";
import { packageRoot } from "../package-root.js";
import { nameSection } from "./function-names.js";

export interface KernelSource {
  readonly entry: string;
  /** Messages and source maps name files from here. */
  readonly folder: string;
}

export interface Assembled {
  readonly binary: Uint8Array;
  /** The text of each file that was read, by its absolute path. */
  readonly files: ReadonlyMap<string, string>;
}

type Hooks = NonNullable<NonNullable<Parameters<typeof main>[1]>["transforms"]>[number];

/** `halyard/assembly/...` comes from the running installation, as the kit's other entry points do. */
const KIT_FILE: RegExp = /node_modules[\\/]halyard[\\/](assembly[\\/].*)$/;

/** The WebAssembly of a kernel, with its functions named and its allocator laid open for the binding. */
export function assemble(source: KernelSource): Promise<Assembled> {
  let program: Program;
  let names: () => Uint8Array;
  const hooks: Partial<Hooks> = {
    afterInitialize(initialised: Program): void {
      program = initialised;
    },
    afterCompile(module): void {
      module.addGlobalExport("~lib/rt/stub/offset", HEAP_TOP);
      names = (): Uint8Array => nameSection(module, program);
    },
  };
  return runCompiler(source, ["--exportRuntime"], hooks, (binary) => Buffer.concat([binary, names()]));
}

/** Runs AssemblyScript's compiler with the kit's own options. `finish` runs before it frees the optimised module. */
export async function runCompiler(
  { entry, folder }: KernelSource,
  flags: readonly string[],
  hooks: Partial<Hooks>,
  finish: (binary: Uint8Array) => Uint8Array = (binary) => binary,
): Promise<Assembled> {
  let binary: Uint8Array = new Uint8Array();
  const files = new Map<string, string>();
  const config = join(packageRoot, "asconfig.json");
  const { error, stderr } = await main(
    [relative(folder, entry), "--baseDir", folder, "--config", config, "--outFile", "kernels.wasm", ...flags],
    {
      transforms: [hooks as Hooks],
      readFile(name: string, baseDir: string): string | null {
        const inKit = KIT_FILE.exec(name)?.[1];
        const file = inKit === undefined ? resolve(baseDir, name) : join(packageRoot, inKit);
        if (!statSync(file, { throwIfNoEntry: false })?.isFile()) return null;
        const text = new TextDecoder().decode(readFileSync(file));
        if (file.endsWith(".ts")) files.set(file, text);
        return text;
      },
      writeFile(_name: string, contents: Uint8Array | string): void {
        if (typeof contents !== "string") binary = finish(contents);
      },
    },
  );
  if (error) throw new InputError(`${entry} does not compile: ${error.message}\n${stderr.toString()}`);
  return { binary, files };
}
