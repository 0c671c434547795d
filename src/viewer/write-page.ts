import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { packageRoot } from "../backend/package-root.js";
import { InputError } from "../core/errors.js";
import type { Output } from "../io/whole-file.js";
import type { OpenedReplay } from "../replay/replay-file.js";
import type { Notes } from "./notes.js";
import { DATA_SLOT, type PageData } from "./page-data.js";

export function pagePathOf(replayPath: string): string {
  return `${replayPath}.html`;
}

/** Callers let go of the file and its document first: with the page's copies, a long game's would double the memory. */
export function writePage(
  output: Output,
  { game, replay }: Omit<OpenedReplay, "document">,
  notes: Notes | null,
): void {
  if (game.film === undefined) throw new InputError(`${game.title} has no viewer`);
  const { players, turnCount } = replay;
  const data: PageData = { title: game.title, players, turnCount, film: game.film(replay), notes };
  // In base64, nothing that a bot wrote can be taken for markup.
  const packed = gzipSync(JSON.stringify(data)).toString("base64");
  const page = readFileSync(join(packageRoot, "dist", "viewer", `${game.name}.html`), "utf8");
  output.write(page.replace(DATA_SLOT, packed));
}
