import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { onTestFinished } from "vitest";

export const cliPath = fileURLToPath(new URL("../../dist/src/cli/main.js", import.meta.url));

/** Optimising the kernel compiler's own WebAssembly would double the cost of a small kernel. Hot loops still get there. */
export const PATIENT_JIT = "--wasm-tiering-budget=100000000";

/** An empty folder that is removed when the current test ends. */
export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), "halyard-test-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** Runs the built command, by default in a folder of its own. */
export function halyard(
  args: string[],
  options: { cwd?: string; input?: string; nodeFlags?: string[] } = {},
) {
  return spawnSync(process.execPath, [PATIENT_JIT, ...(options.nodeFlags ?? []), cliPath, ...args], {
    cwd: options.cwd ?? scratchFolder(),
    input: options.input,
    encoding: "utf8",
    maxBuffer: 2 ** 28,
    timeout: 110_000,
  });
}
