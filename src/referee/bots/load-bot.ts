import { existsSync } from "node:fs";
import { createRequire, Module } from "node:module";
import { dirname, join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { compileFunction } from "node:vm";
import type { Bot } from "../../core/bot.js";
import { InputError, messageOf } from "../../core/errors.js";
import type { Parameter, ParameterValues } from "../../core/parameters.js";
import { runWithin } from "../../runtime/interrupt.js";
import { resolveParameters } from "../../runtime/parameter-values.js";
import { type BundledSource, bundledBotFolder, type ModuleSource } from "./bot-source.js";
import { type CompiledModule, instantiate, type ModuleExports } from "./compiled-module.js";
import { isPacked, readPackSettings } from "./pack-format.js";

type ModuleCode = Pick<ModuleSource, "path" | "code">;

const require: NodeJS.Require = createRequire(import.meta.url);
/** By code. Compiling once keeps memory flat over thousands of games. */
const compiledModules: Map<string, CompiledModule> = new Map();
/** By entry file. */
const botsWithModels: Map<string, Bot> = new Map();

/** A bot for one seat of one game. Whatever a module throws while it is imported is thrown from here. */
export async function loadBot(
  game: string,
  source: BundledSource | ModuleSource,
  limitMs: number = Number.POSITIVE_INFINITY,
): Promise<Bot> {
  if (source.kind === "bundled") return loadBundled(entryOf(game, source));
  const packed = readPackSettings(source.code, source.path);
  const bot = (await loadModule(source, limitMs)).default as Partial<Bot> | undefined;
  if (bot?.sdk === undefined || typeof bot.play !== "function" || typeof bot.name !== "string") {
    const expected = `expected "export default defineBot({ name, play })"; to run a script, write "node <file>"`;
    throw new InputError(`${source.path}: its default export is not a bot (${expected})`);
  }
  if (bot.sdk.game !== game)
    throw new InputError(`${source.path}: is a bot for ${bot.sdk.game}, not ${game}`);
  return packed === null ? (bot as Bot) : withDeclaredValues(bot as Bot, packed.parameters);
}

/** Node cannot import JSON before 20.10, and warns of it before 20.18.3, so a bot with a model is bundled first. */
async function loadBundled(path: string): Promise<Bot> {
  const known = botsWithModels.get(path);
  if (known !== undefined) return known;
  if (!existsSync(join(dirname(path), "model.json"))) return (await import(pathToFileURL(path).href)).default;
  const { bundleModule } = await import("./bundle-module.js");
  const bot = (await loadModule({ path, code: await bundleModule(path) })).default as Bot;
  botsWithModels.set(path, bot);
  return bot;
}

/** The file whose default export is the bot. */
export function entryOf(game: string, source: BundledSource | ModuleSource): string {
  return source.kind === "module" ? source.path : join(bundledBotFolder(game), source.name, "index.js");
}

/** The exports of a fresh run of bundled or packed code. */
export async function loadModule(
  source: ModuleCode,
  limitMs: number = Number.POSITIVE_INFINITY,
): Promise<ModuleExports> {
  const compiled =
    compiledModules.get(source.code) ?? (isPacked(source.code) ? compilePack(source) : await compile(source));
  compiledModules.set(source.code, compiled);
  let timer: NodeJS.Timeout | undefined;
  return new Promise((deliver: (exports: ModuleExports) => void, reject: (error: unknown) => void): void => {
    const giveUp = (): void => reject(new Error(`the module was still loading after ${limitMs} ms`));
    // The timer catches a top-level await that never ends, and the interruption an endless loop.
    if (Number.isFinite(limitMs)) timer = setTimeout(giveUp, limitMs);
    const start = (): unknown => instantiate(compiled, resolve(source.path)).then(deliver, reject);
    if (!runWithin(limitMs, start)) giveUp();
  }).finally((): void => clearTimeout(timer));
}

/** The kit's entry points that a bundle asks its host for. */
export function kitEntriesOf(code: string): string[] {
  const requests = code.matchAll(/halyardImport\("(halyard(?:\/[\w-]+)?)"\)/g);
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

/** A packed file that finds a `halyardHost` hands over its contents and does not start to play. */
function compilePack({ path, code }: ModuleCode): CompiledModule {
  let compiled: CompiledModule | undefined;
  try {
    compileFunction(code, ["halyardHost"], { filename: path })(
      (open: (load: NodeJS.Require) => CompiledModule): void => {
        compiled = open(require);
      },
    );
  } catch (error) {
    throw new InputError(`${path}: is a damaged packed bot (${messageOf(error)})`);
  }
  if (compiled === undefined) throw new InputError(`${path}: is a packed bot that was cut short`);
  return compiled;
}

/** Packed values become the declared ones, so that a run can still override each of them. */
function withDeclaredValues(bot: Bot, overrides: ParameterValues): Bot {
  const parameters: Record<string, Parameter> = { ...bot.parameters };
  for (const [name, value] of Object.entries(resolveParameters(bot, overrides))) {
    parameters[name] = { ...parameters[name], value };
  }
  return { ...bot, parameters };
}
