import { renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname, extname, join } from "node:path";
import { zipSync } from "fflate";
import { blamingFile, prepareOutput } from "../referee/files.js";

/** Zip stores local time. Any fixed one makes the archive the same wherever it is made. */
const ARCHIVE_TIME: Date = new Date(2000, 0, 1);

/** Writes the packed text, or a `.zip` that holds it. The old file stays until the new one is whole. Returns its size. */
export function writePack(path: string, packed: string): number {
  const isZip = extname(path).toLowerCase() === ".zip";
  const script = Buffer.from(packed);
  const content = isZip ? zipSync({ "MyBot.js": script }, { level: 9, mtime: ARCHIVE_TIME }) : script;
  const draft = join(dirname(path), `.halyard-${process.pid}.tmp`);
  prepareOutput(path);
  blamingFile(path, (): void => {
    try {
      writeFileSync(draft, content, { mode: isZip ? 0o666 : 0o777 });
      renameSync(draft, path);
    } finally {
      rmSync(draft, { force: true });
    }
  });
  return content.length;
}
