import { createHash } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { homedir } from "node:os";
import { dirname, join, relative, resolve } from "node:path";
import { compileAssembly } from "../backend/compile-assembly.js";
import { packageRoot } from "../backend/package-root.js";
import { makeFolder } from "../io/make-folder.js";

interface CacheEntry {
  /** A hash of each file that the compiler read, by its path from the entry's folder. */
  readonly sources: Readonly<Record<string, string>>;
  readonly base64: string;
}

/** An author's AssemblyScript file as base64 for `loadWasm`. The compiler takes seconds, so results are cached. */
export async function compileKernel(entry: string): Promise<string> {
  const folder = dirname(entry);
  const compiler = createRequire(import.meta.url).resolve("assemblyscript/package.json");
  const key = hashOf(entry, compiler, join(packageRoot, "asconfig.json"));
  const cacheFile = join(process.env.XDG_CACHE_HOME || join(homedir(), ".cache"), "halyard", `${key}.json`);
  const cached = readCache(cacheFile, folder);
  if (cached !== null) return cached;

  const sources: Record<string, string> = {};
  const binary = await compileAssembly(entry, (path: string): void => {
    if (path.endsWith(".ts")) sources[relative(folder, path)] = hashOf(path);
  });
  const base64 = Buffer.from(binary).toString("base64");
  writeCache(cacheFile, { sources, base64 });
  return base64;
}

function hashOf(...paths: readonly string[]): string {
  const hash = createHash("sha256");
  for (const path of paths) hash.update(readFileSync(path));
  return hash.digest("hex");
}

/** Null if the entry is missing, damaged or out of date. */
function readCache(cacheFile: string, folder: string): string | null {
  try {
    const { sources, base64 }: CacheEntry = JSON.parse(readFileSync(cacheFile, "utf8"));
    const isCurrent = ([path, hash]: [string, string]): boolean => hashOf(resolve(folder, path)) === hash;
    return Object.entries(sources).every(isCurrent) ? base64 : null;
  } catch {
    return null;
  }
}

function writeCache(cacheFile: string, entry: CacheEntry): void {
  try {
    makeFolder(dirname(cacheFile));
    writeFileSync(cacheFile, JSON.stringify(entry));
  } catch {
    // A read-only home only costs time.
  }
}
