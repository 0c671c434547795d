import { basename, dirname, join, resolve } from "node:path";
import { InputError } from "../core/errors.js";
import { packageRoot } from "./package-root.js";

/** Compiles an AssemblyScript entry file with the kit's own options. */
export async function compileAssembly(entry: string): Promise<Uint8Array> {
  const { main } = await import("assemblyscript/asc");
  const path = resolve(entry);
  let binary: Uint8Array = new Uint8Array();
  const config = join(packageRoot, "asconfig.json");
  const { error, stderr } = await main(
    [basename(path), "--baseDir", dirname(path), "--config", config, "--outFile", "kernels.wasm"],
    {
      writeFile(_name: string, contents: Uint8Array | string): void {
        if (typeof contents !== "string") binary = contents;
      },
    },
  );
  if (error) throw new InputError(`${entry} does not compile: ${error.message}\n${stderr.toString()}`);
  return binary;
}
