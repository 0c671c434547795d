import { join } from "node:path";
import { InputError } from "../../core/errors.js";
import type { Output } from "../../io/whole-file.js";
import type { BotSource } from "../../loader/bot-source.js";
import type { PlayedGame } from "../../match/play-seats.js";
import type { PlayerResult } from "../../match/run-match.js";
import { LOG, NOTES, PAGE, REPLAY } from "../../outputs/kinds.js";
import { Outputs, RefusedOutput } from "../../outputs/outputs.js";
import { decodeReplay } from "../../replay/replay-file.js";
import { NOTES_VERSION, type Notes, type SeatNotes } from "../../viewer/notes.js";
import { fingerprintOf, notesPathOf, writeNotes } from "../../viewer/notes-file.js";
import type { Sketchbook } from "../../viewer/sketchbook.js";
import { pagePathOf, writePage } from "../../viewer/write-page.js";
import type { GameOptions } from "../options.js";

export interface FileOptions {
  /** Where the replay goes, in the official format, with the turn times beside it. */
  readonly replay?: string;
  /** Where the game goes as a web page; `true` puts it beside the replay. */
  readonly view?: string | boolean;
  /** Keep what module bots draw, for the viewer. */
  readonly annotate?: boolean;
  /** The folder in which a bot that logs gets its `seat-<n>.log`; the working one by default. */
  readonly logs?: string;
}

/** What `play` will write. */
export interface PlayFiles {
  readonly replay: Output | null;
  readonly notes: Output | null;
  readonly page: Output | null;
  /** One path for each seat. */
  readonly logs: readonly string[];
}

/** Checks the paths before the game, so that a bad one loses nothing. `stem` names a page that has no replay. */
export async function planFiles(
  { replay, view = false, annotate, logs: logFolder, map, from, force }: FileOptions & GameOptions,
  sources: readonly BotSource[],
  stem: string,
): Promise<PlayFiles> {
  if (annotate && replay === undefined && view === false) {
    throw new InputError("--annotate: add --replay or --view, or the drawings have nowhere to go");
  }
  // Its value is optional, so `--view bot.ts` takes a bot's path for the page's.
  if (typeof view === "string" && !/\.html?$/i.test(view)) {
    throw new InputError(
      `--view: "${view}" does not end in .html; if it is a bot, put --view after the bots`,
    );
  }
  const outputs = new Outputs({ force, bots: sources, inputs: [map, from] });
  const replayFile = replay === undefined ? null : await outputs.claim(replay, REPLAY);
  const besideReplay = replayFile?.isStream ? undefined : replay;
  const notes = besideReplay === undefined ? null : await outputs.claim(notesPathOf(besideReplay), NOTES);
  const pagePath = view === true ? pagePathOf(besideReplay ?? stem) : view;
  const page = pagePath === false ? null : await outputs.claim(pagePath, PAGE);
  const logs = sources.map((_bot: BotSource, seat: number): string =>
    join(logFolder ?? ".", `seat-${seat}.log`),
  );
  for (const log of logs) {
    await outputs.claim(log, LOG).catch((error: unknown): void => {
      // A read-only working folder is no reason not to play.
      if (logFolder !== undefined || error instanceof RefusedOutput) throw error;
    });
  }
  return { replay: replayFile, notes, page, logs };
}

export async function saveFiles(
  files: PlayFiles,
  played: PlayedGame,
  sketchbook: Sketchbook | null,
): Promise<void> {
  const savePage = await saveReplay(files, played, sketchbook);
  savePage?.();
}

/** The page is left for afterwards, when the replay's bytes can be freed. */
async function saveReplay(
  { replay, notes: notesFile, page }: PlayFiles,
  { match, players }: PlayedGame,
  sketchbook: Sketchbook | null,
): Promise<(() => void) | null> {
  const bytes = await match.encodeReplay();
  const notes: Notes = {
    version: NOTES_VERSION,
    replaySha256: fingerprintOf(bytes),
    fullAtTurn: sketchbook?.fullAtTurn ?? null,
    seats: players.map(
      ({ turnMs, ejected }: PlayerResult, seat: number): SeatNotes => ({
        turnMs: turnMs.map((milliseconds: number): number => Number(milliseconds.toFixed(3))),
        marks: sketchbook?.marks[seat] ?? [],
        ejected: ejected ?? undefined,
      }),
    ),
  };
  replay?.write(bytes);
  if (notesFile !== null) writeNotes(notesFile, notes);
  if (page === null) return null;
  const { game, replay: opened } = await decodeReplay(bytes, "the replay");
  return (): void => writePage(page, { game, replay: opened }, notes);
}
