import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { build, type OutputFile } from "esbuild";
import { licenceNotices } from "../backend/licence-notices.js";

/** Makes pages that lack only their data: the profile's, and the viewer's for each game that has a painter. */
export async function bundlePages(): Promise<void> {
  mkdirSync("dist/viewer", { recursive: true });
  writeFileSync(
    "dist/profile.html",
    await bundlePage("src/profile/page", 'import "./src/profile/page/main.ts";'),
  );
  for (const game of readdirSync("src/games")) {
    const painter = `./src/games/${game}/drawing/painter.ts`;
    if (!existsSync(painter)) continue;
    const entry = `import { start } from "./src/viewer/page/main.ts";
      import { createPainter } from "${painter}";
      start(createPainter);`;
    writeFileSync(`dist/viewer/${game}.html`, await bundlePage("src/viewer/page", entry));
  }
}

/** The folder's `page.html`, with its `page.css`, the script, and the licences of what they import. */
async function bundlePage(folder: string, entry: string): Promise<string> {
  const { outputFiles, metafile } = await build({
    stdin: { contents: `${entry}\nimport "./${folder}/page.css";`, resolveDir: "." },
    outfile: "page.js",
    bundle: true,
    minify: true,
    metafile: true,
    write: false,
  });
  const [code, style] = [".js", ".css"].map(
    (ending: string) => outputFiles.find(({ path }: OutputFile): boolean => path.endsWith(ending))?.text,
  );
  // Browsers hash a script after they have made its line ends uniform.
  const script = `${licenceNotices(Object.keys(metafile.inputs))}${code}`.replaceAll("\r", "");
  return readFileSync(`${folder}/page.html`, "utf8")
    .replace("SCRIPT_HASH", createHash("sha256").update(script).digest("base64"))
    .replace("<!--style-->", (): string => `<style>${style}</style>`)
    .replace("<!--script-->", (): string => `<script>${script}</script>`);
}
