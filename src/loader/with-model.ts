import { realpathSync } from "node:fs";
import { basename, extname, resolve } from "node:path";
import type * as esbuild from "esbuild";
import { InputError } from "../core/errors.js";
import { blamingFile, readText } from "../io/files.js";
import type { BundledSource, ModuleSource } from "./bot-source.js";
import { buildBundle, bundleScript } from "./bundle-module.js";
import { entryOf, kitEntriesOf } from "./load-bot.js";

const MAX_MODEL_BYTES: number = 32 * 2 ** 20;
const MODEL_SLOT = "halyardModelSlot";

/**
 * The bot with another file in place of the `model.json` that it imports, or a task made a bot. It then packs and
 * travels with the model.
 */
export async function withModel(
  game: string,
  source: BundledSource | ModuleSource,
  modelPath: string,
): Promise<ModuleSource> {
  const contents = documentIn(modelPath);
  let isImported = false;
  const setup = (build: esbuild.PluginBuild): void =>
    build.onLoad({ filter: /[\\/]model\.json$/ }, (): esbuild.OnLoadResult => {
      isImported = true;
      return { contents, loader: "json" };
    });
  const path = entryOf(game, source);
  const { code } = await buildBundle(path, [{ name: "other-model", setup }]);
  if (isImported) return { kind: "module", name: source.name, path, code };
  if (kitEntriesOf(code).includes(`halyard/${game}/env`)) return (await taskPlayer(game, path))(modelPath);
  throw new InputError(`${source.name} imports no model.json for ${modelPath} to replace`);
}

/** Freezes a task's module, or else the game's default task, as a bot that any model file can be put into. */
export async function taskPlayer(
  game: string,
  taskPath?: string,
): Promise<(modelPath: string) => ModuleSource> {
  const path = taskPath === undefined ? resolve("default") : realpathSync(taskPath);
  const name = basename(path, extname(path));
  const imported =
    taskPath === undefined
      ? `{ defaultTask as task } from "halyard/${game}/env"`
      : `task from ${JSON.stringify(`./${basename(path)}`)}`;
  const refusal = {
    name: "InputError",
    message: `${name} imports no model.json, and is not a task for ${game}`,
  };
  const script = `import ${imported};
    import { defineBot } from "halyard/${game}";
    import { playTask } from "halyard/model";
    if (task?.game !== "${game}") throw Object.assign(new Error(), ${JSON.stringify(refusal)});
    halyardDeliver({ default: defineBot(playTask({ name: ${JSON.stringify(name)}, task, model: ${MODEL_SLOT} })) });`;
  const { code } = await bundleScript(script, path);
  return (modelPath: string): ModuleSource => ({
    kind: "module",
    name,
    path,
    code: code.replace(MODEL_SLOT, (): string => documentIn(modelPath)),
  });
}

function documentIn(modelPath: string): string {
  const text = readText(modelPath, MAX_MODEL_BYTES);
  const document = blamingFile(modelPath, (): object => JSON.parse(text));
  // The name lets the bot say which file it refuses.
  return JSON.stringify({ ...document, file: basename(modelPath) });
}
