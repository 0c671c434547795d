import type { BotSource, CommandSource } from "../loader/bot-source.js";
import { resolveBot } from "../loader/resolve-bot.js";
import { packBot } from "../pack/pack-bot.js";
import { fingerprintCommand, hashOf } from "./results/fingerprint.js";

/** A bot as it was when a run began. */
export interface Contender {
  /** The `<bot>` argument, which tells apart versions that give themselves the same name. */
  readonly name: string;
  readonly source: BotSource;
  /** Of its code, the kit's code under it, its parameters and its backend. `changeIn` covers what it loads. */
  readonly fingerprint: string;
}

export async function resolveContender(game: string, name: string): Promise<Contender> {
  return freezeContender(game, name, await resolveBot(game, name));
}

export async function freezeContender(game: string, name: string, source: BotSource): Promise<Contender> {
  if (source.kind === "command") return commandContender(name, source);
  return { name, source, fingerprint: hashOf(await packBot(game, source)) };
}

export function commandContender(
  name: string,
  source: CommandSource,
): Contender & { readonly source: CommandSource } {
  return { name, source, fingerprint: fingerprintCommand(source.command) };
}

export function resolveContenders(game: string, names: readonly string[]): Promise<Contender[]> {
  return Promise.all(names.map((name: string): Promise<Contender> => resolveContender(game, name)));
}
