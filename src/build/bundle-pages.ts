import { readFileSync, writeFileSync } from "node:fs";
import { build, type OutputFile } from "esbuild";
import { licenceNotices } from "../backend/licence-notices.js";
import { withScript } from "../viewer/write-page.js";

/** Makes the profile's page, which lacks only its data, and the viewer's, whose script still lacks a game's painter. */
export async function bundlePages(): Promise<void> {
  const profile = await bundlePage("src/profile/page", 'import "./src/profile/page/main.ts";');
  writeFileSync("dist/profile.html", withScript(profile.page, profile.script));
  const entry = 'import { start } from "./src/viewer/page/main.ts"; globalThis.startViewer = start;';
  const viewer = await bundlePage("src/viewer/page", entry);
  writeFileSync("dist/viewer.html", viewer.page);
  writeFileSync("dist/viewer.js", viewer.script);
}

/** The folder's `page.html` with its `page.css`; and the script, with the licences of what they import. */
async function bundlePage(folder: string, entry: string): Promise<{ page: string; script: string }> {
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
  const page = readFileSync(`${folder}/page.html`, "utf8");
  return {
    page: page.replace("<!--style-->", (): string => `<style>${style}</style>`),
    script: `${licenceNotices(Object.keys(metafile.inputs))}${code}`,
  };
}
