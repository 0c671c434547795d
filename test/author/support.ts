import { spawnSync } from "node:child_process";
import { mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect } from "vitest";
import { shellQuote } from "../../src/core/text.js";
import { cliPath, PATIENT_JIT, scratchFolder } from "../support/cli.js";

export const checkout = fileURLToPath(new URL("../..", import.meta.url));

export const AWKWARD_NAME = `-it's "my" #1 100%25 $HOME \`é\` 船?`;

/** For tests that need the template's kernel but are not about compiling it. Entries are keyed by content. */
export const SHARED_KERNEL_CACHE = { XDG_CACHE_HOME: join(checkout, "node_modules", ".cache") };

/** A user's environment: nothing of npm's or the test runner's, and no kernel compiled yet. */
export function userEnvironment(firstOnPath?: string): NodeJS.ProcessEnv {
  const inherited = Object.entries(process.env).filter(
    ([name]) => !/^(npm_(?!config_)|NODE_TEST|VITEST)/.test(name),
  );
  const path = (process.env.PATH ?? "").split(delimiter).filter((folder) => !folder.includes("node_modules"));
  return {
    ...Object.fromEntries(inherited),
    npm_config_local_prefix: undefined,
    PATH: [firstOnPath ?? [], path].flat().join(delimiter),
    XDG_CACHE_HOME: scratchFolder(),
  };
}

/** A shell in which `halyard` is the built command. */
export function shellWithHalyard(env: NodeJS.ProcessEnv = {}) {
  const bin = scratchFolder();
  const script = `#!/bin/sh\nexec node ${PATIENT_JIT} ${shellQuote(cliPath)} "$@"\n`;
  writeFileSync(join(bin, "halyard"), script, { mode: 0o755 });
  return shell({ ...userEnvironment(bin), ...env });
}

/** Runs a script, expects it to succeed, and returns what it printed. */
export function shell(env: NodeJS.ProcessEnv) {
  return (script: string, cwd: string) => {
    const { status, stdout, stderr } = spawnSync("sh", ["-ec", script], { cwd, env, encoding: "utf8" });
    expect(status, `${script}\n${stdout}${stderr}`).toBe(0);
    return stdout;
  };
}

/** Stands in for `npm install`, which the test of the installed package runs for real. */
export function linkDependencies(project: string) {
  const modules = join(project, "node_modules");
  mkdirSync(join(modules, ".bin"), { recursive: true });
  symlinkSync(checkout, join(modules, "halyard"));
  for (const name of ["@types", ".bin/tsc"])
    symlinkSync(join(checkout, "node_modules", name), join(modules, name));
}
