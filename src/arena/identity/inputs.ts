import { dirname, extname, join, resolve } from "node:path";
import { statOf } from "../../io/files.js";
import type { BotSource } from "../../loader/bot-source.js";
import type { InputsRecord } from "../results/format.js";
import { isClutter, isLog, isOwnStream, isReport } from "./by-products.js";
import { ABSENT, entriesOf, keyOf, shortHash, versionOf } from "./disk.js";
import { RefereeFiles } from "./referee-files.js";
import { type Sighting, Survey } from "./survey.js";

/** The version of a file that a module has seen only in its folder's listing. */
export const LISTED = "listed";

/** A bot's files and variables as they are now. Files go by `keyOf`. */
export interface Look {
  readonly files: Map<string, Sighting>;
  readonly variables: Map<string, string>;
  readonly doubt: string | null;
}

/** What one bot's saved games depended on: the sum of its records in a results file. */
export class Inputs {
  readonly files: Map<string, string> = new Map();
  readonly variables: Map<string, string> = new Map();
  /** Files and patterns that the bots of the results file write. They all share the one set. */
  readonly outputs: Set<string>;
  isSurveyed: boolean = false;
  place: string | undefined;
  doubt: string | undefined;
  unwatchedSinceMs: number | undefined;

  /** By the bots' numbers. */
  static of(records: readonly InputsRecord[], outputs: Set<string> = new Set()): Map<number, Inputs> {
    const bots = new Map<number, Inputs>();
    for (const record of records) {
      const inputs = bots.get(record.bot) ?? new Inputs(outputs);
      inputs.add(record);
      bots.set(record.bot, inputs);
    }
    return bots;
  }

  constructor(outputs: Set<string>) {
    this.outputs = outputs;
  }

  add(record: InputsRecord): void {
    for (const [key, version] of record.files ?? []) this.files.set(key, version);
    for (const [name, version] of record.variables ?? []) this.variables.set(name, version);
    for (const pattern of record.outputs ?? []) this.outputs.add(pattern);
    this.isSurveyed ||= record.surveyed === true;
    this.place ??= record.place;
    this.doubt ??= record.doubt;
    this.unwatchedSinceMs ??= record.unwatchedSinceMs;
  }

  isOutput(key: string, isNamed: boolean): boolean {
    if (this.outputs.has(key)) return true;
    if (isNamed) return false;
    const [numbered, anyName] = patternsOf(key);
    return this.outputs.has(numbered) || (this.outputs.has(anyName) && !this.files.has(key));
  }

  /** `read` is what a module has just been seen to read. */
  look(source: BotSource, isSurveyed: boolean, read: ReadonlySet<string> = new Set()): Look {
    const files = new Map<string, Sighting>();
    const isReferee = source.kind === "command" && source.isReferee;
    const survey = isSurveyed && !isReferee ? this.survey(source) : null;
    for (const [path, sighting] of isReferee
      ? new RefereeFiles(source.command).found
      : (survey?.files ?? [])) {
      if (!isReferee || !this.isOutput(keyOf(path), true)) files.set(keyOf(path), sighting);
    }
    for (const key of new Set([...read, ...this.files.keys()])) {
      const isRead = read.has(key) || this.files.get(key) !== LISTED;
      // A module's reads are seen, so no pattern can excuse one.
      const isNamed = isRead && source.kind !== "command";
      const isSeen = files.has(key) && (!isRead || files.get(key)?.version !== LISTED);
      if (isSeen || this.isOutput(key, isNamed)) continue;
      const stats = statOf(key);
      const version = isRead ? versionOf(resolve(key), stats) : stats ? LISTED : ABSENT;
      files.set(key, { version, stats, isNamed });
      if (isNamed && stats?.isDirectory()) this.list(key, entriesOf(resolve(key), stats), files);
    }
    const names = [...this.variables.keys(), ...(survey?.vocabulary.variables() ?? [])];
    const variables = new Map(names.map((name: string): [string, string] => [name, versionOfVariable(name)]));
    return { files, variables, doubt: survey?.doubt ?? null };
  }

  private survey(source: BotSource): Survey | null {
    const isOutput = (path: string, isNamed: boolean): boolean => this.isOutput(keyOf(path), isNamed);
    if (source.kind === "command") return Survey.ofCommand(source.searched ?? source.command, isOutput);
    return source.kind === "module" ? Survey.ofModule(source.code, source.path, isOutput) : null;
  }

  private list(folder: string, entries: readonly { name: string }[], files: Map<string, Sighting>): void {
    for (const { name } of entries) {
      const key = join(folder, name);
      if (files.has(key) || isClutter(name) || isLog(name) || this.isOutput(key, false)) continue;
      const stats = statOf(key);
      if (stats === undefined || key === "results" || isReport(resolve(key), stats) || isOwnStream(stats))
        continue;
      files.set(key, { version: LISTED, stats, isNamed: false });
    }
  }
}

/** What a bot that wrote this file may write next: the name with other numbers, or any with its ending. */
export function patternsOf(key: string): [numbered: string, anyName: string] {
  const numbered = key.replace(/[a-f\d-]*\d[a-f\d-]*/gi, "#");
  return [numbered, join(dirname(numbered), `*${extname(numbered)}`)];
}

/** Hashed, because a value may be a secret. */
export function versionOfVariable(name: string): string {
  const value = process.env[name];
  return value === undefined ? "unset" : shortHash(value);
}

/** A module finds its files from its own folder and the current one, and neither is in its fingerprint. */
export function placeOf(source: BotSource): string | undefined {
  return source.kind === "module" ? shortHash(`${resolve(".")}\n${dirname(source.path)}`) : undefined;
}
