import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join, resolve } from "node:path";
import { packageRoot } from "./package-root.js";

const PACKAGE_FOLDER: RegExp = /^.*node_modules[\\/](@[^\\/]+[\\/])?[^\\/]+/;
const LICENCE_FILE: RegExp = /^(licen[cs]e|notice|copying)\b/i;

/**
 * Line comments with the licences that must travel with a bundle: Halyard's, and that of each package among
 * `inputs`, which are paths from the kit's folder as esbuild lists them.
 */
export function licenceNotices(inputs: readonly string[]): string {
  const folders = new Set([packageRoot]);
  for (const input of inputs) {
    const [folder] = PACKAGE_FOLDER.exec(input) ?? [];
    if (folder !== undefined) folders.add(licensorOf(resolve(packageRoot, folder)));
  }
  const lines = [...folders]
    .map(noticeOf)
    .sort()
    .join("\n\n")
    .split(/\r\n|[\r\n\u2028\u2029]/);
  return lines.map((line: string): string => `${`// ${line}`.trimEnd()}\n`).join("");
}

/** The loader ships without its licence. The compiler's covers it, and the standard library inside every kernel. */
function licensorOf(folder: string): string {
  if (!/@assemblyscript[\\/]loader$/.test(folder)) return folder;
  return dirname(createRequire(import.meta.url).resolve("assemblyscript/package.json"));
}

function noticeOf(folder: string): string {
  const read = (file: string): string => readFileSync(join(folder, file), "utf8").trimEnd();
  const { name, license } = JSON.parse(read("package.json"));
  const files = readdirSync(folder).filter((file: string): boolean => LICENCE_FILE.test(file));
  return [`This file contains code of ${name} (${license}).`, ...files.sort().map(read)].join("\n\n");
}
