import { packBot } from "../../pack/pack-bot.js";
import type { BotSource } from "../../referee/bots/bot-source.js";
import { entryOf } from "../../referee/bots/load-bot.js";
import { readPackSettings } from "../../referee/bots/pack-format.js";
import type { Contender } from "../contender.js";
import type { BotRecord, ResultsRecord } from "../results/format.js";
import type { ResultsFile } from "../results/results-file.js";
import type { Run } from "../run.js";

export function rosterOf(results: ResultsFile): BotRecord[] {
  return results.notes.filter((note: ResultsRecord): note is BotRecord => note.kind === "bot");
}

/** The bot's number in the ladder. One that is new, or has changed since it last entered, is added. */
export async function enter(run: Run, { name: argument, source, fingerprint }: Contender): Promise<number> {
  const roster = rosterOf(run.results);
  const versions = roster.filter((bot: BotRecord): boolean => bot.argument === argument);
  const known = versions.find((bot: BotRecord): boolean => bot.fingerprint === fingerprint);
  if (known !== undefined) return roster.indexOf(known);

  const name = versions.length === 0 ? argument : `${argument} (${versions.length + 1})`;
  if (name !== argument) run.notify(`"${argument}" has changed, so it enters as "${name}"`);
  const { game } = run.conditions;
  const packed =
    source.kind === "command" ? null : { path: entryOf(game, source), code: await packBot(game, source) };
  run.results.append({ kind: "bot", name, argument, fingerprint, packed });
  return roster.length;
}

export function contenderOf({ name, argument, fingerprint, packed }: BotRecord): Contender {
  const source: BotSource =
    packed === null
      ? { kind: "command", name, command: argument }
      : { kind: "module", name, ...packed, backend: readPackSettings(packed.code, name)?.backend };
  return { name, source, fingerprint };
}
