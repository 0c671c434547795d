import { readFileSync, type Stats, statSync } from "node:fs";
import { getSystemErrorMap } from "node:util";
import { InputError, messageOf } from "../core/errors.js";

/** Runs `work` and reports any failure as the fault of the user's file. */
export function blamingFile<T>(path: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw new InputError(`${path}: ${describeFileError(error)}`, { cause: error });
  }
}

export function describeFileError(error: unknown): string {
  return getSystemErrorMap().get((error as NodeJS.ErrnoException).errno ?? 0)?.[1] ?? messageOf(error);
}

export function tooLarge(limitBytes: number): InputError {
  return new InputError(`is larger than the limit of ${limitBytes / 2 ** 20} MiB`);
}

export function readBytes(path: string, limitBytes: number): Buffer {
  return blamingFile(path, (): Buffer => {
    const stats = statSync(path);
    if (stats.isDirectory()) throw new InputError("is a folder, not a file");
    if (stats.isCharacterDevice()) throw new InputError("is a device, not a file");
    if (stats.size > limitBytes) throw tooLarge(limitBytes);
    return readFileSync(path);
  });
}

/** UTF-8, with or without a BOM. */
export function readText(path: string, limitBytes: number): string {
  return new TextDecoder().decode(readBytes(path, limitBytes));
}

/** Undefined for whatever cannot be reached, since most words of a command are no paths at all. */
export function statOf(path: string): Stats | undefined {
  try {
    return statSync(path);
  } catch {
    return undefined;
  }
}
