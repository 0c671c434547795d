import { appendFileSync, statSync } from "node:fs";
import { InputError } from "../../core/errors.js";
import { blamingFile } from "../../io/files.js";
import { prepareDestination, writeWhole } from "../../io/whole-file.js";
import type { ForceOption, OldFile, OutputKind } from "../../outputs/outputs.js";
import * as format from "./format.js";
import { lockFile } from "./lock.js";
import { isUnstarted, readResults, readResultsText, type SavedResults } from "./read-results.js";

export interface ResultsOptions extends ForceOption {
  /** It must have passed `Outputs.claim`. */
  readonly path: string;
  readonly settings: format.Settings;
  /** The seed of a new file. An old one keeps its own. */
  readonly seed: number;
  /** Replace the file's games, once there is a new one to write. */
  readonly fresh?: boolean;
  /** For a run whose games seat any of this many bots, at tables of any size and perhaps twice. */
  readonly mixedBots?: number;
}

/** The results of one command are not another's to replace. */
export function resultsOf(command: string): OutputKind {
  return {
    name: `a results file of ${command}`,
    recognises: ({ head }: OldFile): boolean =>
      isUnstarted(head) || headerIn(head)?.settings?.command === command,
  };
}

function headerIn(head: string): Partial<format.Header> | null {
  const header = format.parseJson(head.trimStart().split(/[\r\n]/, 1)[0]) as
    | Partial<format.Header>
    | undefined;
  return header?.format === format.RESULTS_FORMAT ? header : null;
}

/** A header and then one JSON line for each game, in the order in which they finished. */
export class ResultsFile {
  readonly path: string;
  readonly seed: number;
  readonly close: () => void;
  /** Those that were there when the file was opened, and those appended since. */
  readonly notes: format.Note[];
  readonly inputs: format.InputsRecord[];
  private readonly stages: SavedResults["stages"];
  /** What the first append puts in the file's place. Until then a run that fails to start loses nothing. */
  private mended: string | null;
  /** A write that failed may have left half a line, and only the last line may be torn. */
  private failure: unknown = null;

  static async open(options: ResultsOptions): Promise<ResultsFile> {
    const { path } = options;
    const { isStream } = prepareDestination(path);
    if (isStream) throw new InputError(`${path}: is a pipe or a device, from which no game could be resumed`);
    const unlock = await lockFile(path);
    try {
      return new ResultsFile(path, savedIn(options) ?? emptyResults(options), unlock);
    } catch (error) {
      unlock();
      throw error;
    }
  }

  private constructor(path: string, saved: SavedResults, unlock: () => void) {
    this.path = path;
    this.close = unlock;
    this.seed = saved.header.seed;
    this.notes = saved.notes;
    this.inputs = saved.inputs;
    this.stages = saved.stages;
    this.mended = saved.mended;
  }

  /** Hands over a stage's earlier games by index, and forgets them. */
  takeGames(stage: number): Map<number, format.GameRecord> {
    const games = this.stages.get(stage) ?? new Map();
    this.stages.delete(stage);
    return games;
  }

  countGames(stage: number): number {
    return this.stages.get(stage)?.size ?? 0;
  }

  /** The records go in one write. */
  append(...records: readonly (format.GameRecord | format.InputsRecord | format.Note)[]): void {
    if (this.failure !== null) throw this.failure;
    const text = records
      .map((record: format.ResultsRecord): string => `${JSON.stringify(record)}\n`)
      .join("");
    try {
      if (this.mended !== null) writeWhole(this.path, this.mended + text);
      else blamingFile(this.path, (): void => appendFileSync(this.path, text));
    } catch (error) {
      this.failure = error;
      throw error;
    }
    this.mended = null;
    for (const record of records) {
      if (record.kind === "inputs") this.inputs.push(record);
      else if (record.kind !== "game") this.notes.push(record);
    }
  }
}

/** Null if there is nothing to go on from. Even --force discards no games without --fresh. */
function savedIn({ path, settings, fresh, force, mixedBots }: ResultsOptions): SavedResults | null {
  if (fresh || statSync(path, { throwIfNoEntry: false }) === undefined) return null;
  if (force && headerIn(readResultsText(path)) === null) return null;
  const saved = readResults(path, mixedBots);
  if (saved !== null) blamingFile(path, (): void => refuseOtherSettings(saved.header.settings, settings));
  return saved;
}

function emptyResults({ seed, settings }: ResultsOptions): SavedResults {
  const header = { format: format.RESULTS_FORMAT, version: format.RESULTS_VERSION, seed, settings } as const;
  return { header, notes: [], inputs: [], stages: new Map(), mended: `${JSON.stringify(header)}\n` };
}

function refuseOtherSettings(stored: format.Settings, wanted: format.Settings): void {
  const name = Object.keys({ ...wanted, ...stored }).find(
    (key: string): boolean => stored[key] !== wanted[key],
  );
  if (name === undefined) return;
  const change = `${stored[name] ?? "not set"} there, ${wanted[name] ?? "not set"} here`;
  throw new InputError(`holds games with another ${name} (${change}); give --results another file`);
}
