import { Module } from "node:module";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import type { Bot } from "../core/bot.js";
import { InputError } from "../core/errors.js";
import type { Task } from "../core/task.js";
import { declaredParameters } from "../runtime/parameter-values.js";
import { type BundledSource, bundledBotFolder, type ModuleSource } from "./bot-source.js";
import { type CompiledModule, instantiate, type ModuleExports } from "./compiled-module.js";
import { isTame } from "./footprint.js";
import { isPacked, readPackSettings } from "./pack-format.js";
import { compilePack, ownCodeOf } from "./unpack.js";

type ModuleCode = Pick<ModuleSource, "path" | "code">;

export interface LoadOptions {
  /** Called when the kit is ready, just before the module's own code runs. */
  readonly onStart?: () => void;
  /** Returns what the module gets for an import of the kit or of Node. */
  readonly onImport?: (specifier: string, exports: unknown) => unknown;
}

/** By code. Compiling once keeps memory flat over thousands of games. */
const compiledModules: Map<string, CompiledModule> = new Map();
const tameness: Map<string, boolean> = new Map();

/** A bot for one seat of one game. Whatever a module throws while it is imported is thrown from here. */
export async function loadBot(
  game: string,
  source: BundledSource | ModuleSource,
  options: LoadOptions = {},
): Promise<Bot> {
  if (source.kind === "bundled") return (await import(pathToFileURL(entryOf(game, source)).href)).default;
  const packed = readPackSettings(source.code, source.path);
  const bot = (await loadModule(source, options)).default as Partial<Bot> | undefined;
  if (typeof (bot as Partial<Task> | undefined)?.controlsOf === "function")
    throw new InputError(
      `${source.path}: is a task, which needs a model to play: add +model=<file> to its name`,
    );
  if (bot?.sdk === undefined || typeof bot.play !== "function" || typeof bot.name !== "string") {
    const expected = `expected "export default defineBot({ name, play })"; to run a script, write "node <file>"`;
    throw new InputError(`${source.path}: its default export is not a bot (${expected})`);
  }
  if (bot.sdk.game !== game)
    throw new InputError(`${source.path}: is a bot for ${bot.sdk.game}, not ${game}`);
  if (packed === null) return bot as Bot;
  // Packed values become the declared ones, so that a run can still override each of them.
  return { ...(bot as Bot), parameters: declaredParameters(bot as Bot, packed.parameters) };
}

/** See `isTame`. */
export function isTameBot(source: BundledSource | ModuleSource): boolean {
  if (source.kind === "bundled") return true;
  const answer = tameness.get(source.code) ?? isTame(ownCodeOf(source.code));
  tameness.set(source.code, answer);
  return answer;
}

/** The file whose default export is the bot. */
export function entryOf(game: string, source: BundledSource | ModuleSource): string {
  return source.kind === "module" ? source.path : join(bundledBotFolder(game), source.name, "index.js");
}

/** The exports of a fresh run of bundled or packed code. */
export async function loadModule(
  source: ModuleCode,
  { onStart, onImport }: LoadOptions = {},
): Promise<ModuleExports> {
  const compiled =
    compiledModules.get(source.code) ??
    (isPacked(source.code) ? compilePack(source.code, source.path) : await compile(source));
  compiledModules.set(source.code, compiled);
  const require = (specifier: string): unknown => {
    const exports = compiled.kit.get(specifier) ?? compiled.require(specifier);
    return onImport ? onImport(specifier, exports) : exports;
  };
  onStart?.();
  return instantiate({ factory: compiled.factory, kit: new Map(), require }, resolve(source.path));
}

/** The kit's entry points that a bundle asks its host for. */
export function kitEntriesOf(code: string): string[] {
  const requests = code.matchAll(/halyardImport\("(halyard(?:\/[\w-]+)*)"\)/g);
  return [...new Set(Array.from(requests, (request: RegExpMatchArray): string => request[1]))];
}

async function compile({ path, code }: ModuleCode): Promise<CompiledModule> {
  const kit = new Map<string, unknown>();
  for (const entry of kitEntriesOf(code)) kit.set(entry, await import(entry));
  // Node applies source maps only to what its own loader compiles, and debuggers only inside the project.
  process.setSourceMapsEnabled(true);
  const name = `${resolve(path)}.bundle-${compiledModules.size}.cjs`;
  const module = new Module(name) as Module & { _compile(code: string, filename: string): void };
  module._compile(code, name);
  // Binding also keeps the module alive, and Node drops its source map once it is collected.
  return { factory: module.exports, kit, require: module.require.bind(module) };
}
