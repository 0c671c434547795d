import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, dirname, join, relative, resolve } from "node:path";
import { compilerFiles } from "../backend/compile/compiler-files.js";

const STAMP: RegExp = /^\/\/ (\w+) (.*)/;

/** Makes the module `#wasm/<folder>`, and its types, of each `assembly/<folder>/index.ts` whose sources changed. */
export async function buildKernels(): Promise<void> {
  for (const file of readdirSync("assembly", { recursive: true, encoding: "utf8" })) {
    if (basename(file) !== "index.ts") continue;
    const output = join("dist/wasm", dirname(file));
    if (!isCurrent(`${output}.d.ts`)) await build(resolve("assembly", file), output);
  }
}

async function build(entry: string, output: string): Promise<void> {
  const { compileKernels } = await import("../backend/compile/compile-kernels.js");
  const { code, sourceMap, declarations, refusal, inputs } = await compileKernels(
    { entry, folder: resolve() },
    resolve(dirname(output)),
  );
  if (refusal !== null) throw new Error(refusal);
  const paths = inputs.map((path: string): string => relative(".", path));
  mkdirSync(dirname(output), { recursive: true });
  writeFileSync(`${output}.js`, `${code}//# sourceMappingURL=${basename(output)}.js.map\n`);
  writeFileSync(`${output}.js.map`, sourceMap);
  writeFileSync(`${output}.d.ts`, `// ${hashOf(paths)} ${JSON.stringify(paths)}\ndeclare ${declarations}`);
}

function isCurrent(stamped: string): boolean {
  const [, hash, list] = (existsSync(stamped) && STAMP.exec(readFileSync(stamped, "utf8"))) || [];
  const paths: string[] = JSON.parse(list ?? "[]");
  return paths.every(existsSync) && hash === hashOf(paths);
}

function hashOf(paths: readonly string[]): string {
  const hash = createHash("sha256");
  for (const path of [...compilerFiles(), ...paths]) hash.update(readFileSync(path));
  return hash.digest("hex");
}
