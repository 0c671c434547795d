import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { KernelModule } from "halyard";
import { compileKernels } from "../../src/backend/compile/compile-kernels.js";

export function compile(source: string) {
  const folder = mkdtempSync(join(tmpdir(), "halyard-test-"));
  const entry = join(folder, "mine.ts");
  writeFileSync(entry, source);
  return compileKernels({ entry, folder }, folder).finally(() => rmSync(folder, { recursive: true }));
}

// biome-ignore lint/suspicious/noExplicitAny: the exports are known only to the source that the test gives
export type AnyKernels = KernelModule<any>;

export async function kernelsOf(source: string): Promise<AnyKernels> {
  const { code, refusal } = await compile(source);
  if (refusal !== null) throw new Error(refusal);
  return new Function(`${code.replace(/^export (default )?/gm, "")}; return kernels;`)();
}
