import { createRequire } from "node:module";
import { join } from "node:path";
import type * as esbuild from "esbuild";
import { loadEsbuild } from "../backend/esbuild.js";
import { CHECKS_LABEL } from "../backend/kernel-module.js";
import { licenceNotices } from "../backend/licence-notices.js";
import { packageRoot } from "../backend/package-root.js";
import { InputError } from "../core/errors.js";
import type { Backend } from "../core/tools.js";
import type { BundledSource, ModuleSource } from "../loader/bot-source.js";
import { bundleModule, describeFailure } from "../loader/bundle-module.js";
import { entryOf, kitEntriesOf } from "../loader/load-bot.js";
import { PACK_VERSION, readPackSettings, withPackSettings } from "../loader/pack-format.js";

/**
 * The end of every packed file. It has no `import` statement or top-level `await`, so it runs as CommonJS and
 * as an ES module. Only the latter calls `import`, which has to start Node's other loader.
 */
const LAUNCHER = `if (typeof halyardHost === "function") halyardHost(halyardOpen);
else if (typeof require === "function") halyardOpen(require).main(halyardPack);
else import("node:module").then(({ createRequire }) => halyardOpen(createRequire(process.argv[1])).main(halyardPack));
`;

const KIT_SLOT = "halyardKit()";
/** Keeps the lines of a stack trace or a profile worth looking up. */
const KIT_LINE_LENGTH = 160;

/** A part of the kit that most bots never use, and that is reached through one function in one file. */
interface OptionalPart {
  /** In the code of a bot that needs it. */
  readonly sign: RegExp;
  readonly file: RegExp;
  readonly entry: string;
  readonly absence: string;
}

const OPTIONAL_PARTS: readonly OptionalPart[] = [
  {
    // A task is shown the flat state.
    sign: /\bsimulate\b|"halyard\/\w+\/env"/,
    file: /[\\/]simulation[\\/]simulate\.js$/,
    entry: "simulate",
    absence: "the simulation, as its code never spells the word simulate",
  },
  {
    sign: /\bonnxOperatorSet\b/,
    file: /[\\/]graph[\\/]run-graph\.js$/,
    entry: "runGraph",
    absence: "the ONNX operators, as its code imports no model that needs them",
  },
];

function without({ file, entry, absence }: OptionalPart): esbuild.Plugin {
  const contents = `export function ${entry}() { throw new Error("this bot was packed without ${absence}"); }`;
  return { name: `without-${entry}`, setup: (build) => build.onLoad({ filter: file }, () => ({ contents })) };
}

/** What of the kit a packed file holds. */
interface KitParts {
  /** By entry point, the exports to keep; null for all. */
  readonly entries: readonly (readonly [entry: string, names: readonly string[] | null])[];
  /** The optional parts to leave out, by their `entry`. */
  readonly unused: readonly string[];
  /** Whether the kit's kernels have their copy with assertions and bounds checks, for `verify`. */
  readonly isChecked: boolean;
}

interface BundledKit {
  readonly code: string;
  /** As comments, kept apart from the code since printing it again would drop them. */
  readonly licences: string;
}

/** By parts, and by a bot's code. Bundling the kit takes as long as several games, and a ladder packs many bots. */
const kits: Map<string, Promise<BundledKit>> = new Map();
const links: Map<string, Promise<string>> = new Map();

/**
 * The text of a packed file: the bot, the kit and its WebAssembly, with the source's parameters and backend.
 * The same bot and kit give the same text in any folder. As a `ModuleSource`'s `code` it plays in process.
 * A file to ship is `trimmed` to what its bot uses. Others hold whole entry points, so that many share one kit.
 */
export async function packBot(
  game: string,
  source: BundledSource | ModuleSource,
  { trimmed = false }: { readonly trimmed?: boolean } = {},
): Promise<string> {
  const entry = entryOf(game, source);
  const code = source.kind === "module" ? source.code : await bundleModule(entry);
  const earlier = readPackSettings(code, entry);
  const parameters = Object.entries({ ...earlier?.parameters, ...source.parameters }).sort();
  const backend = source.backend ?? earlier?.backend;
  const parts = partsFor(code, trimmed, backend);
  const key = JSON.stringify(parts) + code;
  const linked =
    earlier === null ? await remembered(links, key, () => linkWithKit(code, parts, entry)) : code;
  return withPackSettings(linked, {
    version: PACK_VERSION,
    game,
    backend,
    parameters: Object.fromEntries(parameters),
  });
}

function partsFor(bundle: string, trimmed: boolean, backend: Backend | undefined): KitParts {
  return {
    entries: kitEntriesOf(bundle).map((entry) => [entry, trimmed ? namesUsed(bundle, entry) : null]),
    unused: OPTIONAL_PARTS.filter(({ sign }) => !sign.test(bundle)).map(({ entry }) => entry),
    isChecked: !trimmed || backend === "verify",
  };
}

/** A bundle takes every export of an entry point, as `name` or `name: local`, and uses those that it spells again. */
function namesUsed(bundle: string, entry: string): string[] | null {
  const taken = new RegExp(String.raw`\{([^{}]+)\} = halyardImport\("${entry}"\)`).exec(bundle);
  if (taken === null) return null;
  const words = new Set(bundle.replace(taken[0], "").match(/\w+/g));
  return taken[1].split(",").flatMap((binding: string): string[] => {
    const [name, local = name] = binding.trim().split(": ");
    return words.has(local) ? [name] : [];
  });
}

async function linkWithKit(bundle: string, parts: KitParts, entry: string): Promise<string> {
  try {
    const kit = await remembered(kits, JSON.stringify(parts), () => bundleKit(parts));
    const body = [
      'function halyardOpen(require) { "use strict";',
      `${KIT_SLOT};`,
      "const module = {};",
      bundle,
      "return halyardContents.open(module.exports, require); }",
    ];
    // Printing it again drops the source map and the comments that name files of this machine.
    const { code } = await loadEsbuild().transform(body.join("\n"), { target: "node20" });
    return kit.licences + code.replace(`${KIT_SLOT};\n`, (): string => kit.code) + LAUNCHER;
  } catch (error) {
    throw new InputError(describeFailure(entry, error));
  }
}

async function bundleKit({ entries, unused, isChecked }: KitParts): Promise<BundledKit> {
  const { outputFiles, metafile } = await loadEsbuild().build({
    stdin: { contents: contentsModule(entries), resolveDir: packageRoot },
    absWorkingDir: packageRoot,
    tsconfigRaw: {},
    bundle: true,
    format: "iife",
    globalName: "halyardContents",
    platform: "node",
    target: "node20",
    // Names stay, for stack traces and profiles. Minifying the syntax would turn `const` into a slower `let`.
    minifyWhitespace: true,
    lineLimit: KIT_LINE_LENGTH,
    dropLabels: isChecked ? [] : [CHECKS_LABEL],
    plugins: OPTIONAL_PARTS.filter(({ entry }) => unused.includes(entry)).map(without),
    metafile: true,
    write: false,
    logLevel: "silent",
  });
  return { code: outputFiles[0].text, licences: licenceNotices(Object.keys(metafile.inputs)) };
}

function remembered<Value>(cache: Map<string, Value>, key: string, make: () => Value): Value {
  const value = cache.get(key) ?? make();
  cache.set(key, value);
  return value;
}

function contentsModule(entries: KitParts["entries"]): string {
  const { resolve } = createRequire(import.meta.url);
  const imports = entries.map(
    ([entry], index) => `import * as kit${index} from ${JSON.stringify(resolve(entry))};`,
  );
  const pairs = entries.map(([entry, names], index): string => {
    const members = names?.map((name) => `${name}: kit${index}.${name}`);
    return `["${entry}", ${members ? `{ ${members.join()} }` : `kit${index}`}]`;
  });
  return `${imports.join("\n")}
    import { openPack } from ${JSON.stringify(join(packageRoot, "dist/src/pack/packed-main.js"))};
    export const open = (factory, require) => openPack({ factory, require, kit: new Map([${pairs.join()}]) });`;
}
