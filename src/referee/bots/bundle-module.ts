import { isBuiltin } from "node:module";
import { dirname, resolve, sep } from "node:path";
import { pathToFileURL } from "node:url";
import * as esbuild from "esbuild";
import { InputError, messageOf } from "../../core/errors.js";

/**
 * What a bundle's `module.exports` is. Each call runs the bot's modules afresh, so two seats never share
 * state. `importHost` supplies `halyard`, `halyard/<game>` and Node's own modules.
 */
export type ModuleFactory = (
  importHost: (specifier: string) => unknown,
  deliver: (exports: { default?: unknown }) => void,
) => Promise<void>;

const KIT_ENTRY: RegExp = /^halyard(\/[\w-]+)?$/;

/** A bot module and its own imports as one CommonJS file with a source map, exporting a `ModuleFactory`. */
export async function bundleModule(path: string): Promise<string> {
  const entry = resolve(path);
  const folder = dirname(entry);
  try {
    const { outputFiles } = await esbuild.build({
      stdin: {
        contents: `import * as bot from ${JSON.stringify(entry)}; halyardDeliver(bot);`,
        resolveDir: folder,
      },
      absWorkingDir: folder,
      bundle: true,
      format: "esm",
      platform: "node",
      target: "node20",
      banner: { js: 'module.exports = async function (halyardImport, halyardDeliver) { "use strict";' },
      footer: { js: "};" },
      define: {
        "import.meta.url": JSON.stringify(pathToFileURL(entry).href),
        "import.meta.dirname": JSON.stringify(folder),
        "import.meta.filename": JSON.stringify(entry),
      },
      sourcemap: "inline",
      sourceRoot: pathToFileURL(folder + sep).href,
      plugins: [hostModules],
      write: false,
      logLevel: "silent",
    });
    return outputFiles[0].text;
  } catch (error) {
    throw new InputError(describeFailure(path, error));
  }
}

/** The kit comes from the running installation, so a bot plays before anything is installed beside it. */
const hostModules: esbuild.Plugin = {
  name: "host-modules",
  setup(build: esbuild.PluginBuild): void {
    build.onResolve(
      { filter: /^[^./]/ },
      ({ path }: esbuild.OnResolveArgs): esbuild.OnResolveResult | null =>
        KIT_ENTRY.test(path) || isBuiltin(path) ? { path, namespace: "host" } : null,
    );
    build.onLoad({ filter: /./, namespace: "host" }, loadHostModule);
  },
};

async function loadHostModule({ path }: esbuild.OnLoadArgs): Promise<esbuild.OnLoadResult> {
  const imported = `halyardImport(${JSON.stringify(path)})`;
  if (isBuiltin(path)) return { contents: `module.exports = ${imported};` };
  // Plain constants keep calls into the kit direct, and a misspelt import fails here with its line.
  const entry: object | null = await import(path).catch((): null => null);
  if (entry === null) return { errors: [{ text: `the kit has no entry point "${path}"` }] };
  return { contents: `export const { ${Object.keys(entry).join(", ")} } = ${imported};` };
}

function describeFailure(path: string, error: unknown): string {
  const [first] = (error as Partial<esbuild.BuildFailure>).errors ?? [];
  if (!first?.location) return `${path}: ${first?.text ?? messageOf(error)}`;
  const { file, line, column } = first.location;
  return `${resolve(dirname(path), file)}:${line}:${column + 1}: ${first.text}`;
}
