import { writeSync } from "node:fs";
import { format } from "node:util";
import type { Bot } from "../core/bot.js";
import { type CompiledModule, instantiate } from "../loader/compiled-module.js";
import type { PackSettings } from "../loader/pack-format.js";
import { serve } from "../runtime/serve.js";

/** A module whose only content is the type of a function that returns a v128. */
const SIMD_PROBE: Uint8Array<ArrayBuffer> = Uint8Array.of(
  0,
  97,
  115,
  109,
  1,
  0,
  0,
  0,
  1,
  5,
  1,
  96,
  0,
  1,
  123,
);

/** What a packed file holds. A host takes the module; run alone, the file calls `main`. */
export function openPack(compiled: CompiledModule): CompiledModule & { main(settings: PackSettings): void } {
  return { ...compiled, main: (settings: PackSettings): unknown => main(compiled, settings) };
}

async function main(compiled: CompiledModule, { backend, parameters }: PackSettings): Promise<void> {
  const mustFallBack = backend !== "ts" && !hasSimd();
  const load = async (): Promise<Bot> => {
    if (mustFallBack) console.log("WebAssembly SIMD is missing here, so the ts backend plays");
    return (await instantiate(compiled, process.argv[1])).default as Bot;
  };
  try {
    await serve(load, { backend: mustFallBack ? "ts" : backend, parameters });
    process.exit(0);
  } catch (error) {
    writeSync(process.stderr.fd, `${format(error)}\n`);
    process.exit(1);
  }
}

function hasSimd(): boolean {
  return typeof WebAssembly === "object" && WebAssembly.validate(SIMD_PROBE);
}
