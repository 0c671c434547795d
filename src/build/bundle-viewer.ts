import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { type BuildOptions, build } from "esbuild";

/** Makes `dist/viewer/<game>.html`, a page that lacks only its data, for each game that has a painter. */
export async function bundleViewerPages(): Promise<void> {
  mkdirSync("dist/viewer", { recursive: true });
  const frame = readFileSync("src/viewer/page/page.html", "utf8");
  const style = await bundle({ entryPoints: ["src/viewer/page/page.css"] });
  const banner = { js: `/*! Charts by uPlot.\n${readFileSync("node_modules/uplot/LICENSE", "utf8")}*/` };
  for (const game of readdirSync("src/games")) {
    const painter = `./src/games/${game}/drawing/painter.ts`;
    if (!existsSync(painter)) continue;
    const contents = `import { start } from "./src/viewer/page/main.ts";
      import { createPainter } from "${painter}";
      start(createPainter);`;
    // Browsers hash a script after they have made its line ends uniform.
    const script = (await bundle({ stdin: { contents, resolveDir: "." }, banner })).replaceAll("\r", "");
    const page = frame
      .replace("SCRIPT_HASH", createHash("sha256").update(script).digest("base64"))
      .replace("<!--style-->", (): string => `<style>${style}</style>`)
      .replace("<!--script-->", (): string => `<script>${script}</script>`);
    writeFileSync(`dist/viewer/${game}.html`, page);
  }
}

async function bundle(options: BuildOptions): Promise<string> {
  const { outputFiles } = await build({ ...options, bundle: true, minify: true, write: false });
  return outputFiles[0].text;
}
