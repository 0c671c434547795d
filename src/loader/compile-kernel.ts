import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { basename, dirname, relative, resolve, sep } from "node:path";
import type { CompiledKernels } from "../backend/compile/compile-kernels.js";
import { compilerFiles } from "../backend/compile/compiler-files.js";
import { packageRoot } from "../backend/package-root.js";
import { InputError } from "../core/errors.js";
import { readText } from "../io/files.js";
import { cachePath, writeCache } from "./user-cache.js";

export type AuthorKernel = Omit<CompiledKernels, "inputs">;

const MAX_SOURCE_BYTES: number = 16 * 2 ** 20;

interface CacheEntry {
  /** A hash of each file that the compiler read, by its path from the entry's folder. */
  readonly sources: Readonly<Record<string, string>>;
  readonly kernel: AuthorKernel;
}

/** An author's AssemblyScript file for both backends. The compiler takes seconds, so results are cached. */
export async function compileKernel(entry: string): Promise<AuthorKernel> {
  const folder = dirname(entry);
  // Messages name the file, and the kit's own sources come from this installation.
  const key = createHash("sha256").update(
    `${basename(entry)}\0${packageRoot}\0${hashOf(entry, ...compilerFiles())}`,
  );
  const cacheFile = cachePath(`${key.digest("hex")}.json`);
  const cached = readCache(cacheFile, folder);
  if (cached !== null) return cached;

  const { compileKernels } = await import("../backend/compile/compile-kernels.js");
  const { inputs, ...kernel } = await compileKernels({ entry, folder }, folder);
  const sources = Object.fromEntries(inputs.map((path: string) => [relative(folder, path), hashOf(path)]));
  writeCache(cacheFile, JSON.stringify({ sources, kernel } satisfies CacheEntry));
  return kernel;
}

/** A declaration file for the `?wasm` imports of these files, which are given from the project's folder. */
export async function declareKernels(paths: readonly string[]): Promise<string> {
  let text = "// Written by `halyard types`, from the kernels' sources.\n";
  for (const path of paths) {
    readText(path, MAX_SOURCE_BYTES);
    const { declarations, refusal } = await compileKernel(resolve(path));
    if (refusal !== null) throw new InputError(refusal);
    const ending = relative(".", path).replaceAll(sep, "/").replaceAll("../", "");
    text += `declare module ${JSON.stringify(`*/${ending}?wasm`)} {\n${declarations.replace(/^(?=.)/gm, "  ")}}\n`;
  }
  return text;
}

function hashOf(...paths: readonly string[]): string {
  const hash = createHash("sha256");
  for (const path of paths) hash.update(readFileSync(path));
  return hash.digest("hex");
}

/** Null if the entry is missing, damaged or out of date. */
function readCache(cacheFile: string, folder: string): AuthorKernel | null {
  try {
    const { sources, kernel }: CacheEntry = JSON.parse(readFileSync(cacheFile, "utf8"));
    const isCurrent = ([path, hash]: [string, string]): boolean => hashOf(resolve(folder, path)) === hash;
    return Object.entries(sources).every(isCurrent) ? kernel : null;
  } catch {
    return null;
  }
}
