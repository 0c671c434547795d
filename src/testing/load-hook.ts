import type { LoadFnOutput, LoadHook, LoadHookContext } from "node:module";
import { dirname } from "node:path";
import { fileURLToPath } from "node:url";
import { loadEsbuild } from "../backend/esbuild.js";
import { authorBuildOptions, authorKernels, describeFailure } from "../loader/bundle-module.js";

/** Bundles a TypeScript file with its own imports, so that they are read just as `play` reads them. */
export async function load(
  url: string,
  context: LoadHookContext,
  nextLoad: Parameters<LoadHook>[2],
): Promise<LoadFnOutput> {
  if (!/^file:.*\.m?ts$/.test(url)) return nextLoad(url, context);
  const path = fileURLToPath(url);
  try {
    const { outputFiles } = await loadEsbuild().build({
      ...authorBuildOptions(dirname(path)),
      entryPoints: [path],
      packages: "external",
      plugins: [authorKernels],
      write: false,
    });
    return { format: "module", source: outputFiles[0].text, shortCircuit: true };
  } catch (error) {
    throw new Error(describeFailure(path, error));
  }
}
