import type { Command } from "commander";
import type { GameRegistry } from "../../core/game.js";
import { printable } from "../../core/text.js";
import { print, printError, printJson } from "../../io/terminal.js";
import { PAGE } from "../../outputs/kinds.js";
import { type ForceOption, Outputs } from "../../outputs/outputs.js";
import { decodeReplay, readReplayBytes } from "../../replay/replay-file.js";
import { fingerprintOf, notesPathOf, readNotes } from "../../viewer/notes-file.js";
import { pagePathOf, writePage } from "../../viewer/write-page.js";
import { forceOption, jsonOption } from "../shared/options.js";

interface ViewFlags extends ForceOption {
  readonly out?: string;
  readonly json?: boolean;
}

/** The JSON of `view`. */
interface ViewReport {
  readonly game: string;
  readonly turns: number;
  readonly replay: string;
  /** The file of turn times and drawings that the page shows. */
  readonly notes: string | null;
  readonly page: string;
}

export function define(command: Command, registry: GameRegistry): void {
  command
    .argument("<replay>", "a replay of any game, compressed or not")
    .option("--out <file>", "where to write the page (default: <replay>.html)")
    .addOption(forceOption())
    .addOption(jsonOption())
    .action(async (replay: string, flags: ViewFlags): Promise<void> => {
      const report = await view(registry, replay, flags);
      if (flags.json) printJson(report);
      else print(printable(report.page));
    });
}

async function view(registry: GameRegistry, replay: string, flags: ViewFlags): Promise<ViewReport> {
  const { out: page = pagePathOf(replay), force } = flags;
  const bytes = readReplayBytes(replay);
  const opened = await decodeReplay(bytes, replay, registry);
  const notesPath = notesPathOf(replay);
  let notes = await readNotes(notesPath);
  const fits =
    notes?.replaySha256 === fingerprintOf(bytes) && notes.seats.length === opened.replay.players.length;
  if (notes !== null && !fits) {
    printError(printable(`halyard: ${notesPath} belongs to another game, so it is left out`));
    notes = null;
  }
  const outputs = new Outputs({ force, bots: [], inputs: [replay, notesPath] });
  writePage(await outputs.claim(page, PAGE), opened, notes);
  return { game: opened.game.name, turns: opened.replay.turnCount, replay, notes: notes && notesPath, page };
}
