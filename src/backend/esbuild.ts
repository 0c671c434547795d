import { createRequire } from "node:module";
import type * as esbuild from "esbuild";

/** An `import` would have Node search the package's text for its exports, at the start of every command. */
export function loadEsbuild(): typeof esbuild {
  return createRequire(import.meta.url)("esbuild");
}
