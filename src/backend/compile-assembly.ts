import { readFileSync, statSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { InputError } from "../core/errors.js";
import { packageRoot } from "./package-root.js";

/** Compiles an AssemblyScript entry file with the kit's own options. `onRead` hears of each file read. */
export async function compileAssembly(entry: string, onRead?: (path: string) => void): Promise<Uint8Array> {
  const { main } = await import("assemblyscript/asc");
  const path = resolve(entry);
  let binary: Uint8Array = new Uint8Array();
  const config = join(packageRoot, "asconfig.json");
  const { error, stderr } = await main(
    [basename(path), "--baseDir", dirname(path), "--config", config, "--outFile", "kernels.wasm"],
    {
      readFile(name: string, baseDir: string): string | null {
        const file = resolve(baseDir, name);
        if (!statSync(file, { throwIfNoEntry: false })?.isFile()) return null;
        onRead?.(file);
        return new TextDecoder().decode(readFileSync(file));
      },
      writeFile(_name: string, contents: Uint8Array | string): void {
        if (typeof contents !== "string") binary = contents;
      },
    },
  );
  if (error) throw new InputError(`${entry} does not compile: ${error.message}\n${stderr.toString()}`);
  return binary;
}
