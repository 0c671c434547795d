import { statSync } from "node:fs";
import { InputError } from "../core/errors.js";
import type { BotSource } from "./bots/bot-source.js";
import { buildBundle } from "./bots/bundle-module.js";
import { blamingFile, prepareOutput } from "./files.js";

/** Like `prepareOutput`, and refuses a path that is one of the bot's source files or of `otherInputs`, by any name. */
export async function prepareOutputApartFrom(
  path: string,
  source: BotSource,
  otherInputs: readonly string[] = [],
): Promise<void> {
  prepareOutput(path);
  const existing = statSync(path, { throwIfNoEntry: false });
  if (existing === undefined) return;
  const botInputs = source.kind === "module" ? await sourceFilesOf(source.path) : [];
  blamingFile(path, (): void => {
    if (!existing.isFile()) throw new InputError("is not an ordinary file");
    for (const input of [...botInputs, ...otherInputs]) {
      const stats = statSync(input, { throwIfNoEntry: false });
      if (stats?.ino === existing.ino && stats.dev === existing.dev) {
        throw new InputError("is an input of this command, and would be overwritten; choose another name");
      }
    }
  });
}

async function sourceFilesOf(entry: string): Promise<readonly string[]> {
  try {
    return (await buildBundle(entry)).inputs;
  } catch {
    // The bot came from a git revision, and today's copy is broken or gone.
    return [entry];
  }
}
