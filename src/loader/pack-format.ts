import { InputError } from "../core/errors.js";
import { checkVersion } from "../core/format-version.js";
import type { ParameterValues } from "../core/parameters.js";
import type { Backend } from "../core/tools.js";
import { blamingFile } from "../io/files.js";

export const PACK_VERSION = 1;

/** The second line of a packed file. */
export interface PackSettings {
  readonly version: number;
  readonly game: string;
  /** Absent if the bot follows the run's backend, which is `wasm` when it runs alone. */
  readonly backend?: Backend;
  readonly parameters: ParameterValues;
}

const HEADER: RegExp = /^#!.*\r?\nconst halyardPack = (\{.*\});\r?\n/;

export function isPacked(code: string): boolean {
  return HEADER.test(code);
}

/** Null for code that is not a packed bot. `label` names the file in errors. */
export function readPackSettings(code: string, label: string): PackSettings | null {
  const json = HEADER.exec(code)?.[1];
  if (json === undefined) return null;
  let settings: PackSettings;
  try {
    settings = JSON.parse(json);
  } catch {
    throw new InputError(`${label}: is a packed bot whose settings, on line 2, are not JSON`);
  }
  blamingFile(label, (): void => checkVersion("a packed bot", settings.version, PACK_VERSION));
  return settings;
}

/** Gives the code a header, in place of any that it has. */
export function withPackSettings(code: string, settings: PackSettings): string {
  return `#!/usr/bin/env node\nconst halyardPack = ${JSON.stringify(settings)};\n${code.replace(HEADER, "")}`;
}
