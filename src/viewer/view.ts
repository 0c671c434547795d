import { PAGE } from "../outputs/kinds.js";
import type { ForceOption } from "../outputs/outputs.js";
import { Outputs } from "../outputs/outputs.js";
import { decodeReplay, type GameOption, type OpenedReplay, readReplayBytes } from "../replay/replay-file.js";
import { fingerprintOf, notesPathOf, readNotes } from "./notes-file.js";
import { pagePathOf, writePage } from "./write-page.js";

export interface ViewOptions extends ForceOption, GameOption {
  readonly out?: string;
  readonly notify?: (text: string) => void;
}

/** The JSON of `view`. */
export interface ViewReport {
  readonly game: string;
  readonly turns: number;
  readonly replay: string;
  /** The file of turn times and drawings that the page shows. */
  readonly notes: string | null;
  readonly page: string;
}

export async function view(replay: string, options: ViewOptions): Promise<ViewReport> {
  const { out: page = pagePathOf(replay), force } = options;
  const { fingerprint, ...opened } = await open(replay, options.game);
  const notesPath = notesPathOf(replay);
  let notes = await readNotes(notesPath);
  const fits = notes?.replaySha256 === fingerprint && notes.seats.length === opened.replay.players.length;
  if (notes !== null && !fits) {
    options.notify?.(`${notesPath} belongs to another game, so it is left out`);
    notes = null;
  }
  const outputs = new Outputs({ force, bots: [], inputs: [replay, notesPath] });
  writePage(await outputs.claim(page, PAGE), opened, notes);
  return { game: opened.game.name, turns: opened.replay.turnCount, replay, notes: notes && notesPath, page };
}

async function open(
  path: string,
  expected?: string,
): Promise<Omit<OpenedReplay, "document"> & { readonly fingerprint: string }> {
  const bytes = readReplayBytes(path);
  const { game, replay } = await decodeReplay(bytes, path, expected);
  return { game, replay, fingerprint: fingerprintOf(bytes) };
}
