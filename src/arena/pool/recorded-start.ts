import type { Game } from "../../core/game.js";
import type { Start } from "../../match/play-seats.js";
import type { OpenedReplay } from "../../replay/replay-file.js";
import { decodeReplay } from "../../replay/replay-file.js";
import type { Conditions } from "./job.js";

/** A run's games all go on from one replay, which takes longer to open than many games take to play. */
let latest: { readonly base64: string; readonly opened: OpenedReplay } | null = null;

export async function startOf(game: Game, { from }: Conditions): Promise<Start | undefined> {
  if (from === undefined) return undefined;
  const { path, base64, turn } = from;
  if (latest?.base64 !== base64 || latest.opened.game !== game) {
    latest = { base64, opened: await decodeReplay(Buffer.from(base64, "base64"), path, game) };
  }
  return { replay: latest.opened.replay, turn };
}
