import { realpathSync } from "node:fs";
import { isBuiltin } from "node:module";
import { basename, dirname, join, resolve, sep } from "node:path";
import { pathToFileURL } from "node:url";
import type * as esbuild from "esbuild";
import { loadEsbuild } from "../backend/esbuild.js";
import { InputError, messageOf } from "../core/errors.js";
import { readText } from "../io/files.js";
import { bundledBotFolder, bundledBotNames } from "./bot-source.js";
import { compileKernel } from "./compile-kernel.js";
import { isPacked } from "./pack-format.js";

export interface Bundle {
  /** One CommonJS file with a source map, exporting a `ModuleFactory`; or a packed bot, as it is. */
  readonly code: string;
  /** The absolute paths of the files that it was made from. */
  readonly inputs: readonly string[];
}

const KIT_ENTRY: RegExp = /^halyard(\/[\w-]+(\/env)?)?$/;
const KERNEL_SUFFIX = "?wasm";
const MISSING_FROM_KERNEL: RegExp = /^No matching export in "(.*)\?wasm"/;
const MAX_MODULE_BYTES: number = 256 * 2 ** 20;

/** A bot module and its own imports, frozen as text for `loadBot`. */
export async function bundleModule(path: string): Promise<string> {
  return (await buildBundle(path)).code;
}

export async function buildBundle(path: string, plugins: readonly esbuild.Plugin[] = []): Promise<Bundle> {
  const text = readText(path, MAX_MODULE_BYTES);
  const entry = realpathSync(path);
  if (isPacked(text)) return { code: text, inputs: [entry] };
  const script = `import * as bot from ${JSON.stringify(`./${basename(entry)}`)}; halyardDeliver(bot);`;
  return bundleScript(script, entry, plugins);
}

/** The script is read as if it stood beside `entry`, and hands its exports to `halyardDeliver`. */
export async function bundleScript(
  script: string,
  entry: string,
  plugins: readonly esbuild.Plugin[] = [],
): Promise<Bundle> {
  const folder = dirname(entry);
  try {
    const { outputFiles, metafile } = await loadEsbuild().build({
      ...authorBuildOptions(folder),
      stdin: { contents: script, resolveDir: folder },
      banner: {
        js: 'module.exports = async function (halyardImport, halyardDeliver, halyardMeta) { "use strict";',
      },
      footer: { js: "};" },
      // Supplied when it runs, so that no path of this machine is built into a packed bot.
      define: { "import.meta": "halyardMeta" },
      plugins: [...plugins, hostModules, authorKernels],
      metafile: true,
      write: false,
    });
    const inputs = Object.keys(metafile.inputs).map((input: string): string =>
      resolve(folder, input.replace(KERNEL_SUFFIX, "")),
    );
    return { code: outputFiles[0].text, inputs };
  } catch (error) {
    throw new InputError(describeFailure(entry, error));
  }
}

/** How an author's code is read, wherever it runs. */
export function authorBuildOptions(folder: string): esbuild.BuildOptions {
  return {
    absWorkingDir: folder,
    bundle: true,
    format: "esm",
    platform: "node",
    target: "node20",
    sourcemap: "inline",
    sourceRoot: pathToFileURL(folder + sep).href,
    logLevel: "silent",
  };
}

/** `import { kernels } from "./kernel.ts?wasm"` compiles that file as AssemblyScript. */
export const authorKernels: esbuild.Plugin = {
  name: "author-kernels",
  setup(build: esbuild.PluginBuild): void {
    const refusals = new Map<string, string>();
    // A kernel that only WebAssembly can run is an error only for a file that asks it for both backends.
    build.onEnd(({ errors }: esbuild.BuildResult): void => {
      for (const error of errors) {
        const [, file = ""] = MISSING_FROM_KERNEL.exec(error.text) ?? [];
        error.text = refusals.get(resolve(build.initialOptions.absWorkingDir ?? "", file)) ?? error.text;
      }
    });
    build.onLoad(
      { filter: /\.ts$/, namespace: "file" },
      async ({ path, suffix }: esbuild.OnLoadArgs): Promise<esbuild.OnLoadResult | null> => {
        if (suffix !== KERNEL_SUFFIX) return null;
        try {
          const { code, sourceMap, refusal } = await compileKernel(path);
          if (refusal !== null) refusals.set(path, refusal);
          const mapUrl = `data:application/json;base64,${Buffer.from(sourceMap).toString("base64")}`;
          return { contents: `${code}//# sourceMappingURL=${mapUrl}\n`, loader: "js" };
        } catch (error) {
          return { errors: [{ text: messageOf(error) }] };
        }
      },
    );
  },
};

/** The kit comes from the running installation, so a bot plays before anything is installed beside it. */
const hostModules: esbuild.Plugin = {
  name: "host-modules",
  setup(build: esbuild.PluginBuild): void {
    build.onResolve({ filter: /^halyard\/bots\// }, resolveBundledBot);
    build.onResolve(
      { filter: /^[^./]/ },
      ({ path }: esbuild.OnResolveArgs): esbuild.OnResolveResult | null =>
        KIT_ENTRY.test(path) || isBuiltin(path) ? { path, namespace: "host" } : null,
    );
    build.onLoad({ filter: /./, namespace: "host" }, loadHostModule);
  },
};

/** A bundled bot becomes part of the module that imports it, so that each seat has a copy of its own. */
function resolveBundledBot({ path }: esbuild.OnResolveArgs): esbuild.OnResolveResult {
  const [, , game = "", ...rest] = path.split("/");
  const name = rest.join("/");
  const known = /^\w+$/.test(game) ? bundledBotNames(game) : [];
  if (known.includes(name)) return { path: join(bundledBotFolder(game), name, "index.js") };
  const hint = known.length > 0 ? `choose from ${known.join(", ")}` : 'write "halyard/bots/<game>/<name>"';
  return { errors: [{ text: `there is no bundled bot "${path}" (${hint})` }] };
}

async function loadHostModule({ path }: esbuild.OnLoadArgs): Promise<esbuild.OnLoadResult> {
  const imported = `halyardImport(${JSON.stringify(path)})`;
  if (isBuiltin(path)) return { contents: `module.exports = ${imported};` };
  // Plain constants keep calls into the kit direct, and a misspelt import fails here with its line.
  const entry: object | null = await import(path).catch((): null => null);
  if (entry === null) return { errors: [{ text: `the kit has no entry point "${path}"` }] };
  return { contents: `export const { ${Object.keys(entry).join(", ")} } = ${imported};` };
}

export function describeFailure(path: string, error: unknown): string {
  const [first] = (error as Partial<esbuild.BuildFailure>).errors ?? [];
  if (!first?.location) return `${path}: ${first?.text ?? messageOf(error)}`;
  const { file, line, column } = first.location;
  return `${resolve(dirname(path), file)}:${line}:${column + 1}: ${first.text}`;
}
