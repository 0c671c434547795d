import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import type { Bot } from "../../core/bot.js";
import { InputError } from "../../core/errors.js";
import { runWithin } from "../../runtime/interrupt.js";
import { type BundledSource, bundledBotFolder, type ModuleSource } from "./bot-source.js";
import type { ModuleFactory } from "./bundle-module.js";

interface CompiledModule {
  readonly factory: ModuleFactory;
  readonly kit: ReadonlyMap<string, unknown>;
}

const require: NodeJS.Require = createRequire(import.meta.url);
/** By code. Compiling once keeps memory flat over thousands of games. */
const compiledModules: Map<string, CompiledModule> = new Map();

/** A bot for one seat of one game. Whatever a module throws while it is imported is thrown from here. */
export async function loadBot(
  game: string,
  source: BundledSource | ModuleSource,
  limitMs: number = Number.POSITIVE_INFINITY,
): Promise<Bot> {
  if (source.kind === "bundled") {
    return (await import(pathToFileURL(join(bundledBotFolder(game), source.name, "index.js")).href)).default;
  }
  const bot = (await evaluate(await compile(source.code), limitMs)) as Partial<Bot> | undefined;
  if (bot?.sdk === undefined || typeof bot.play !== "function" || typeof bot.name !== "string") {
    const expected = `expected "export default defineBot({ name, play })"; to run a script, write "node <file>"`;
    throw new InputError(`${source.path}: its default export is not a bot (${expected})`);
  }
  if (bot.sdk.game !== game)
    throw new InputError(`${source.path}: is a bot for ${bot.sdk.game}, not ${game}`);
  return bot as Bot;
}

/** The kit's entry points that a bundle asks its host for. */
export function kitEntriesOf(code: string): string[] {
  const requests = code.matchAll(/halyardImport\("(halyard(?:\/[\w-]+)?)"\)/g);
  return [...new Set(Array.from(requests, (request: RegExpMatchArray): string => request[1]))];
}

async function compile(code: string): Promise<CompiledModule> {
  const known = compiledModules.get(code);
  if (known !== undefined) return known;
  const kit = new Map<string, unknown>();
  for (const entry of kitEntriesOf(code)) kit.set(entry, await import(entry));
  // Node applies source maps only to code that it loads from a file.
  process.setSourceMapsEnabled(true);
  const folder = mkdtempSync(join(tmpdir(), "halyard-"));
  try {
    const file = join(folder, "bot.cjs");
    writeFileSync(file, code);
    const compiled: CompiledModule = { factory: require(file), kit };
    compiledModules.set(code, compiled);
    return compiled;
  } finally {
    rmSync(folder, { recursive: true });
  }
}

function evaluate({ factory, kit }: CompiledModule, limitMs: number): Promise<unknown> {
  let timer: NodeJS.Timeout | undefined;
  return new Promise((resolve: (bot: unknown) => void, reject: (error: unknown) => void): void => {
    const giveUp = (): void => reject(new Error(`the module was still loading after ${limitMs} ms`));
    const importHost = (specifier: string): unknown => kit.get(specifier) ?? require(specifier);
    const deliver = (exports: { default?: unknown }): void => resolve(exports.default);
    // The timer catches a top-level await that never ends, and the interruption an endless loop.
    if (Number.isFinite(limitMs)) timer = setTimeout(giveUp, limitMs);
    if (!runWithin(limitMs, (): unknown => factory(importHost, deliver).catch(reject))) giveUp();
  }).finally((): void => clearTimeout(timer));
}
