import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { InputError, messageOf } from "../core/errors.js";
import { checkVersion } from "../core/format-version.js";
import { checkShape } from "../io/check-shape.js";
import { decompress } from "../io/compression.js";
import { readBytes } from "../io/files.js";
import type { Output } from "../io/whole-file.js";
import { NOTES_VERSION, type Notes, notesSchema } from "./notes.js";

/** After decompression. */
const MAX_NOTES_BYTES: number = 256 * 2 ** 20;

export function notesPathOf(replayPath: string): string {
  return `${replayPath}.notes.json.gz`;
}

export function fingerprintOf(replay: Uint8Array): string {
  return createHash("sha256").update(replay).digest("hex");
}

export function writeNotes(output: Output, notes: Notes): void {
  output.write(gzipSync(JSON.stringify(notes)));
}

/** Null if there is no such file. */
export async function readNotes(path: string): Promise<Notes | null> {
  if (!existsSync(path)) return null;
  const bytes = readBytes(path, MAX_NOTES_BYTES);
  try {
    return parseNotes(JSON.parse(new TextDecoder().decode(await decompress(bytes, MAX_NOTES_BYTES))));
  } catch (error) {
    throw new InputError(`${path}: ${messageOf(error)}; move it away to view the replay without it`);
  }
}

function parseNotes(document: { readonly version?: unknown } | null): Notes {
  if (typeof document?.version === "number") checkVersion("a notes file", document.version, NOTES_VERSION);
  return checkShape(notesSchema, document);
}
