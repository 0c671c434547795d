import { basename } from "node:path";
import type * as esbuild from "esbuild";
import { InputError } from "../core/errors.js";
import { blamingFile, readText } from "../io/files.js";
import type { BundledSource, ModuleSource } from "./bot-source.js";
import { buildBundle } from "./bundle-module.js";
import { entryOf } from "./load-bot.js";

const MAX_MODEL_BYTES: number = 32 * 2 ** 20;

/** The bot with another file in place of the `model.json` that it imports. It then packs and travels with it. */
export async function withModel(
  game: string,
  source: BundledSource | ModuleSource,
  modelPath: string,
): Promise<ModuleSource> {
  const text = readText(modelPath, MAX_MODEL_BYTES);
  const document = blamingFile(modelPath, (): object => JSON.parse(text));
  // The name lets the bot say which file it refuses.
  const contents = JSON.stringify({ ...document, file: basename(modelPath) });
  let isImported = false;
  const setup = (build: esbuild.PluginBuild): void =>
    build.onLoad({ filter: /[\\/]model\.json$/ }, (): esbuild.OnLoadResult => {
      isImported = true;
      return { contents, loader: "json" };
    });
  const path = entryOf(game, source);
  const { code } = await buildBundle(path, [{ name: "other-model", setup }]);
  if (!isImported) throw new InputError(`${source.name} imports no model.json for ${modelPath} to replace`);
  return { kind: "module", name: source.name, path, code };
}
