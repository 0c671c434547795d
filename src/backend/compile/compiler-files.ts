import { readdirSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { packageRoot } from "../package-root.js";

/** Besides its own sources, the files whose contents decide what a kernel compiles to. */
export function compilerFiles(): string[] {
  const translator = join(packageRoot, "dist/src/backend/compile");
  const names = readdirSync(translator).filter((name: string): boolean => name.endsWith(".js"));
  return [
    createRequire(import.meta.url).resolve("assemblyscript/package.json"),
    join(packageRoot, "asconfig.json"),
    ...names.sort().map((name: string): string => join(translator, name)),
  ];
}
