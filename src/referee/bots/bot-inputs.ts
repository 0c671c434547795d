import type { BotSource } from "./bot-source.js";

/** The files that a bot is made of. Some of the paths may name nothing. */
export async function inputsOfBot(source: BotSource): Promise<readonly string[]> {
  if (source.kind === "command") return source.command.split(/\s+/);
  return source.kind === "module" ? importsOf(source.path) : [];
}

async function importsOf(entry: string): Promise<readonly string[]> {
  const { buildBundle } = await import("./bundle-module.js");
  try {
    return (await buildBundle(entry)).inputs;
  } catch {
    // The bot came from a git revision, and today's copy is broken or gone.
    return [entry];
  }
}
