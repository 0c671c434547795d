import { InputError } from "../core/errors.js";
import { checkVersion } from "../core/format-version.js";

/** Refuses a document of another kind, or one that a later release wrote. */
export function checkFormat(document: unknown, kind: string, newestVersion: number): void {
  const { format, version } = (document ?? {}) as { format?: unknown; version?: unknown };
  if (format !== `halyard-${kind}`) throw new InputError(`not a Halyard ${kind}`);
  checkVersion(`a ${kind} file`, version, newestVersion);
}

export function encodeFloats(values: Float32Array): string {
  return Buffer.from(values.buffer, values.byteOffset, values.byteLength).toString("base64");
}

export function decodeFloats(field: string, base64: unknown, count: number): Float32Array {
  const bytes = Buffer.from(typeof base64 === "string" ? base64 : "", "base64");
  if (bytes.length !== count * 4) throw new InputError(`${field}: expected ${count} numbers in base64`);
  const values = new Float32Array(new Uint8Array(bytes).buffer);
  // A bot with a model is loaded for each game, and `every` takes several times as long.
  for (let index = 0; index < count; index++) {
    if (!Number.isFinite(values[index])) throw new InputError(`${field}: holds a number that is not finite`);
  }
  return values;
}
