import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { loadEsbuild } from "../backend/esbuild.js";
import { licenceNotices } from "../backend/licence-notices.js";
import { packageRoot } from "../backend/package-root.js";
import { InputError, messageOf } from "../core/errors.js";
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
  if (game.film === undefined || game.painter === undefined)
    throw new InputError(`${game.title} has no viewer`);
  const { players, turnCount } = replay;
  const data: PageData = { title: game.title, players, turnCount, film: game.film(replay), notes };
  // In base64, nothing that a bot wrote can be taken for markup.
  const packed = gzipSync(JSON.stringify(data)).toString("base64");
  const [page, viewer] = ["viewer.html", "viewer.js"].map((name: string): string =>
    readFileSync(join(packageRoot, "dist", name), "utf8"),
  );
  const script = viewer + scriptFor(fileURLToPath(game.painter));
  output.write(withScript(page, script).replace(DATA_SLOT, packed));
}

/** A page runs only the script whose hash it holds. */
export function withScript(page: string, code: string): string {
  // Browsers hash a script after they have made its line ends uniform.
  const script = code.replaceAll("\r", "");
  return page
    .replace("SCRIPT_HASH", createHash("sha256").update(script).digest("base64"))
    .replace("<!--script-->", (): string => `<script>${script}</script>`);
}

function scriptFor(painter: string): string {
  const contents = `import { createPainter } from ${JSON.stringify(painter)}; startViewer(createPainter);`;
  try {
    const { outputFiles, metafile } = loadEsbuild().buildSync({
      stdin: { contents, resolveDir: packageRoot },
      absWorkingDir: packageRoot,
      bundle: true,
      minify: true,
      metafile: true,
      write: false,
      logLevel: "silent",
    });
    return licenceNotices(Object.keys(metafile.inputs)) + outputFiles[0].text;
  } catch (error) {
    throw new InputError(`${painter}: cannot be the game's painter: ${messageOf(error)}`);
  }
}
