import { readFileSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { gzipSync } from "node:zlib";
import { packageRoot } from "../backend/package-root.js";
import { InputError } from "../core/errors.js";
import { blamingFile, prepareOutput, writeOutput } from "../referee/files.js";
import type { OpenedReplay } from "../referee/replay-file.js";
import type { Notes } from "./notes.js";
import { notesPathOf } from "./notes-file.js";
import { DATA_SLOT, type PageData } from "./page-data.js";

export function pagePathOf(replayPath: string): string {
  return `${replayPath}.html`;
}

export function refuseToOverwrite(pagePath: string, replayPath: string): void {
  // Until its folders exist, there is no telling where a path such as `new/../x` leads.
  prepareOutput(pagePath);
  for (const path of [replayPath, notesPathOf(replayPath)]) {
    if (identityOf(path) === identityOf(pagePath)) {
      throw new InputError(`${pagePath}: the page would overwrite ${path}; give it another name`);
    }
  }
}

export function writePage(path: string, { game, replay }: OpenedReplay, notes: Notes | null): void {
  if (game.film === undefined) throw new InputError(`${game.title} has no viewer`);
  const { players, turnCount } = replay;
  const data: PageData = { title: game.title, players, turnCount, film: game.film(replay), notes };
  // In base64, nothing that a bot wrote can be taken for markup.
  const packed = gzipSync(JSON.stringify(data)).toString("base64");
  const page = readFileSync(join(packageRoot, "dist", "viewer", `${game.name}.html`), "utf8");
  writeOutput(path, page.replace(DATA_SLOT, packed));
}

/** Equal for two paths to one file, through links too. */
function identityOf(path: string): string {
  return blamingFile(path, (): string => {
    const stats = statSync(path, { bigint: true, throwIfNoEntry: false });
    return stats ? `${stats.dev}:${stats.ino}` : join(realpathSync.native(dirname(path)), basename(path));
  });
}
