import { createRequire } from "node:module";
import { join } from "node:path";
import * as esbuild from "esbuild";
import { licenceNotices } from "../backend/licence-notices.js";
import { packageRoot } from "../backend/package-root.js";
import { InputError } from "../core/errors.js";
import type { BundledSource, ModuleSource } from "../loader/bot-source.js";
import { bundleModule, describeFailure } from "../loader/bundle-module.js";
import { entryOf, kitEntriesOf } from "../loader/load-bot.js";
import { PACK_VERSION, readPackSettings, withPackSettings } from "../loader/pack-format.js";

/**
 * The end of every packed file. It has no `import` statement, `require` or top-level `await`, so it means
 * the same as CommonJS and as an ES module.
 */
const LAUNCHER = `if (typeof halyardHost === "function") halyardHost(halyardOpen);
else import("node:module").then(({ createRequire }) => halyardOpen(createRequire(process.argv[1])).main(halyardPack));
`;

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
    sign: /\bsimulate\b/,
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

interface BundledKit {
  readonly code: string;
  /** As comments, kept apart from the code since printing it again would drop them. */
  readonly licences: string;
}

/** By entry points, and by a bot's code. Bundling the kit takes as long as several games, and a ladder packs many bots. */
const kits: Map<string, Promise<BundledKit>> = new Map();
const links: Map<string, Promise<string>> = new Map();

/**
 * The text of a packed file: the bot, the kit and its WebAssembly, with the source's parameters and backend.
 * The same bot and kit give the same text in any folder. As a `ModuleSource`'s `code` it plays in process.
 */
export async function packBot(game: string, source: BundledSource | ModuleSource): Promise<string> {
  const entry = entryOf(game, source);
  const code = source.kind === "module" ? source.code : await bundleModule(entry);
  const earlier = readPackSettings(code, entry);
  const parameters = Object.entries({ ...earlier?.parameters, ...source.parameters }).sort();
  const linked = earlier === null ? await remembered(links, code, () => linkWithKit(code, entry)) : code;
  return withPackSettings(linked, {
    version: PACK_VERSION,
    game,
    backend: source.backend ?? earlier?.backend,
    parameters: Object.fromEntries(parameters),
  });
}

async function linkWithKit(bundle: string, entry: string): Promise<string> {
  const entries = kitEntriesOf(bundle);
  try {
    const unused = OPTIONAL_PARTS.filter(({ sign }: OptionalPart): boolean => !sign.test(bundle));
    const key = `${unused.map((part: OptionalPart): string => part.entry)} ${entries}`;
    const kit = await remembered(kits, key, () => bundleKit(entries, unused));
    const body = [
      'function halyardOpen(require) { "use strict";',
      kit.code,
      "const module = {};",
      bundle,
      "return halyardContents.open(module.exports, require); }",
    ];
    // Printing it again drops the source map and the comments that name files of this machine.
    const { code } = await esbuild.transform(body.join("\n"), { target: "node20" });
    return kit.licences + code + LAUNCHER;
  } catch (error) {
    throw new InputError(describeFailure(entry, error));
  }
}

async function bundleKit(entries: readonly string[], unused: readonly OptionalPart[]): Promise<BundledKit> {
  const { outputFiles, metafile } = await esbuild.build({
    stdin: { contents: contentsModule(entries), resolveDir: packageRoot },
    absWorkingDir: packageRoot,
    tsconfigRaw: {},
    bundle: true,
    format: "iife",
    globalName: "halyardContents",
    platform: "node",
    target: "node20",
    plugins: unused.map(without),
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

function contentsModule(kitEntries: readonly string[]): string {
  const { resolve } = createRequire(import.meta.url);
  const imports = kitEntries.map(
    (name: string, index: number): string => `import * as kit${index} from ${JSON.stringify(resolve(name))};`,
  );
  const pairs = kitEntries.map((name: string, index: number): string => `["${name}", kit${index}]`);
  return `${imports.join("\n")}
    import { openPack } from ${JSON.stringify(join(packageRoot, "dist/src/pack/packed-main.js"))};
    export const open = (factory, require) => openPack({ factory, require, kit: new Map([${pairs.join()}]) });`;
}
