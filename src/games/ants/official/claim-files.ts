import { existsSync, readdirSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import type { Game } from "../../../core/game.js";
import { blamingFile } from "../../../io/files.js";
import type { Output } from "../../../io/whole-file.js";
import type { BotSource } from "../../../loader/bot-source.js";
import { PAGE, replayOf, withHead } from "../../../outputs/kinds.js";
import { type OldFile, type OutputKind, Outputs } from "../../../outputs/outputs.js";
import type { Flags } from "./flags.js";

const STREAM: OutputKind = withHead("a stream", /^turn 0\nloadtime /);

/** These hold whatever a bot printed, so only the name tells. */
const BOT_LOG: OutputKind = {
  name: "a bot's log",
  recognises: ({ realPath, stats }: OldFile): boolean =>
    stats.nlink === 1 && /\.bot\d+\.(input|output|error)$/.test(realPath),
};

export function wantsReplay(flags: Flags): boolean {
  return flags.log_replay ?? !flags.log_stream;
}

/** Puts the files of every round to the rule before the first is played. Resolves to the page, if there is to be one. */
export async function claimFiles(game: Game, flags: Flags, playerCount: number): Promise<Output | null> {
  const { log_dir: folder, html, force } = flags;
  if (folder === undefined) return null;
  const bots = flags.bots.map((command: string): BotSource => ({ kind: "command", name: command, command }));
  const outputs = new Outputs({ force, bots, inputs: [flags.map_file] });
  const kinds = new Map<string, OutputKind>();
  if (wantsReplay(flags)) kinds.set("replay", replayOf(game));
  if (flags.log_stream) kinds.set("stream", STREAM);
  for (const side of ["input", "output", "error"] as const) {
    if (!flags[`log_${side}`]) continue;
    for (let player = 0; player < playerCount; player++) kinds.set(`bot${player}.${side}`, BOT_LOG);
  }
  // Rounds may be many, and a later one can lose only a file that is there now, or the page.
  const names = existsSync(folder) ? blamingFile(folder, (): string[] => readdirSync(folder)) : [];
  const ids = [...names, basename(html ?? "")]
    .map((name: string): number => Number.parseInt(name, 10))
    .filter((id: number): boolean => id > flags.game && id < flags.game + flags.rounds);
  for (const id of new Set([flags.game, ...ids])) {
    for (const [suffix, kind] of kinds) await outputs.claim(join(folder, `${id}.${suffix}`), kind);
  }
  return html === undefined || !wantsReplay(flags) ? null : outputs.claim(resolve(folder, html), PAGE);
}
