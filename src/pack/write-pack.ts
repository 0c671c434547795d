import { extname } from "node:path";
import { zipSync } from "fflate";
import type { Output } from "../io/whole-file.js";

/** Zip stores local time. Any fixed one makes the archive the same wherever it is made. */
const ARCHIVE_TIME: Date = new Date(2000, 0, 1);
const EXECUTABLE = 0o777;

/** Writes the packed text, or a `.zip` that holds it. Returns its size. */
export function writePack(output: Output, packed: string): number {
  const isZip = extname(output.path).toLowerCase() === ".zip";
  const script = Buffer.from(packed);
  const content = isZip ? zipSync({ "MyBot.js": script }, { level: 9, mtime: ARCHIVE_TIME }) : script;
  output.write(content, isZip ? undefined : EXECUTABLE);
  return content.length;
}
