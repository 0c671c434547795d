import { statSync } from "node:fs";
import { InputError } from "../core/errors.js";
import type { GameRegistry } from "../core/game.js";
import type { MatchOptions } from "../core/match.js";
import type { BotSource } from "../referee/bots/bot-source.js";
import { prepareOutput, writeOutput } from "../referee/files.js";
import type { PlayedGame } from "../referee/play-game.js";
import { prepareOutputApartFrom } from "../referee/protect-inputs.js";
import { decodeReplay } from "../referee/replay-file.js";
import type { PlayerResult } from "../referee/run-match.js";
import { NOTES_VERSION, type Notes, type SeatNotes } from "../viewer/notes.js";
import { fingerprintOf, notesPathOf, writeNotes } from "../viewer/notes-file.js";
import type { Sketchbook } from "../viewer/sketchbook.js";
import { pagePathOf, refuseToOverwrite, writePage } from "../viewer/write-page.js";

export interface FileFlags {
  readonly replay?: string;
  readonly view?: string | true;
  readonly annotate?: boolean;
  readonly map?: MatchOptions["map"];
}

/** What `play` will write. */
export interface PlayFiles {
  readonly replay: string | null;
  readonly page: string | null;
}

/** Checks the paths before the game, so that a bad one loses nothing. `stem` names a page that has no replay. */
export async function planFiles(
  { replay, view, annotate, map }: FileFlags,
  sources: readonly BotSource[],
  stem: string,
): Promise<PlayFiles> {
  if (annotate && replay === undefined && view === undefined) {
    throw new InputError("--annotate: add --replay or --view, or the drawings have nowhere to go");
  }
  // Its value is optional, so `--view bot.ts` takes a bot's path for the page's.
  if (typeof view === "string" && !/\.html?$/i.test(view)) {
    throw new InputError(
      `--view: "${view}" does not end in .html; if it is a bot, put --view after the bots`,
    );
  }
  const page = view === true ? pagePathOf(replay ?? stem) : view;
  if (replay !== undefined) {
    prepareOutput(replay);
    // A pipe or a device holds nothing to lose.
    if (statSync(replay, { throwIfNoEntry: false })?.isFile()) {
      for (const source of sources) await prepareOutputApartFrom(replay, source, map ? [map.path] : []);
    }
  }
  if (page !== undefined) prepareOutput(page);
  if (replay !== undefined && page !== undefined) refuseToOverwrite(page, replay);
  return { replay: replay ?? null, page: page ?? null };
}

export async function saveFiles(
  { replay, page }: PlayFiles,
  { match, players }: PlayedGame,
  sketchbook: Sketchbook | null,
  registry: GameRegistry,
): Promise<void> {
  const bytes = await match.encodeReplay();
  const notes: Notes = {
    version: NOTES_VERSION,
    replaySha256: fingerprintOf(bytes),
    fullAtTurn: sketchbook?.fullAtTurn ?? null,
    seats: players.map(
      ({ turnMs }: PlayerResult, seat: number): SeatNotes => ({
        turnMs: turnMs.map((milliseconds: number): number => Number(milliseconds.toFixed(3))),
        marks: sketchbook?.marks[seat] ?? [],
      }),
    ),
  };
  if (replay !== null) {
    writeOutput(replay, bytes);
    // A pipe or a device has no place beside it.
    if (statSync(replay).isFile()) writeNotes(notesPathOf(replay), notes);
  }
  if (page !== null) writePage(page, await decodeReplay(bytes, "the replay", registry), notes);
}
