import { readFileSync, writeFileSync } from "node:fs";
import { build, type OutputFile } from "esbuild";
import { licenceNotices } from "../backend/licence-notices.js";
import { withScript } from "../viewer/write-page.js";

/** Makes the profile's page, which lacks only its data, and the viewer's, whose script comes with a game's painter. */
export async function bundlePages(): Promise<void> {
  const profile = await bundlePage("src/profile/page", 'import "./src/profile/page/main.ts";');
  writeFileSync("dist/profile.html", withScript(profile.page, profile.script));
  writeFileSync("dist/viewer.html", (await bundlePage("src/viewer/page", "")).page);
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
