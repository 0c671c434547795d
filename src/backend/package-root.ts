import { createRequire } from "node:module";
import { dirname } from "node:path";

/** The folder of this package's `package.json`, whether the caller runs from `src` or from `dist`. */
export const packageRoot: string = dirname(createRequire(import.meta.url).resolve("halyard/package.json"));

export function packageVersion(): string {
  return createRequire(import.meta.url)("halyard/package.json").version;
}
