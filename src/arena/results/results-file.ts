import { appendFileSync, existsSync, truncateSync } from "node:fs";
import { InputError } from "../../core/errors.js";
import { blamingFile, prepareOutput, readBytes } from "../../referee/files.js";
import * as format from "./format.js";
import { lockFile } from "./lock.js";

export interface ResultsOptions {
  readonly path: string;
  readonly settings: format.Settings;
  /** The seed of a new file. An old one keeps its own. */
  readonly seed: number;
  /** Replace the file's games, once there is a new one to write. */
  readonly fresh?: boolean;
  /** For a run whose games seat any of this many bots, at tables of any size and perhaps twice. */
  readonly mixedBots?: number;
}

/** About a million games. */
const MAX_RESULTS_BYTES: number = 500 * 2 ** 20;
const LINE_FEED = 0x0a;
const HEADER_START: string = `{"format":"${format.RESULTS_FORMAT}"`;

/** A header and then one JSON line for each game, in the order in which they finished. */
export class ResultsFile {
  readonly path: string;
  readonly close: () => void;
  /** Those that were there when the file was opened, and those appended since. Games are not among them. */
  readonly notes: format.Note[] = [];
  private header: format.Header;
  private readonly mixedBots: number | undefined;
  private seatCount: number | null = null;
  private readonly stages: Map<number, Map<number, format.GameRecord>> = new Map();
  /** How the first append mends the file. Until then it is untouched, so a run that fails to start loses nothing. */
  private repair: { readonly keptBytes: number; readonly text: string } | null;

  static async open(options: ResultsOptions): Promise<ResultsFile> {
    const { path } = options;
    prepareOutput(path);
    const file = new ResultsFile(options, await lockFile(path));
    try {
      const bytes = existsSync(path) ? readBytes(path, MAX_RESULTS_BYTES) : Buffer.alloc(0);
      blamingFile(path, (): void => file.read(bytes, options));
      return file;
    } catch (error) {
      file.close();
      throw error;
    }
  }

  private constructor({ path, seed, settings, mixedBots }: ResultsOptions, unlock: () => void) {
    this.path = path;
    this.close = unlock;
    this.mixedBots = mixedBots;
    this.header = { format: format.RESULTS_FORMAT, version: format.RESULTS_VERSION, seed, settings };
    this.repair = { keptBytes: 0, text: `${JSON.stringify(this.header)}\n` };
  }

  get seed(): number {
    return this.header.seed;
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

  append(record: format.ResultsRecord): void {
    blamingFile(this.path, (): void => {
      if (this.repair !== null && existsSync(this.path)) truncateSync(this.path, this.repair.keptBytes);
      appendFileSync(this.path, `${this.repair?.text ?? ""}${JSON.stringify(record)}\n`);
    });
    this.repair = null;
    if (record.kind !== "game") this.notes.push(record);
  }

  private read(bytes: Buffer, { settings, fresh }: ResultsOptions): void {
    const lines = new TextDecoder().decode(bytes).split("\n");
    const lastLine = lines[lines.length - 1];
    const isTorn = format.parseJson(lastLine) === undefined;
    if (lines.length === 1 && isTorn && HEADER_START.startsWith(lastLine.slice(0, HEADER_START.length)))
      return;
    const header = format.parseHeader(lines[0]);
    if (fresh) return;
    refuseOtherSettings(header.settings, settings);
    this.header = header;
    this.repair = isTorn
      ? { keptBytes: bytes.lastIndexOf(LINE_FEED) + 1, text: "" }
      : { keptBytes: bytes.length, text: "\n" };
    for (let index = 1; index < lines.length - Number(isTorn); index++) {
      if (lines[index].trim() !== "") this.keep(format.parseRecord(lines[index]), index + 1);
    }
  }

  /** Whether a line names only bots that the file has: a ladder's so far, or else one for each seat. */
  private fits(record: format.ResultsRecord): boolean {
    if (record.kind === "bot") return true;
    const rosterSize = this.notes.filter(({ kind }: format.ResultsRecord): boolean => kind === "bot").length;
    if (record.kind === "retired") return record.bot < rosterSize;
    const bots = record.kind === "game" ? record.lineup : record.pool;
    if (this.mixedBots !== undefined) return Math.max(...bots) < this.mixedBots;
    const count = rosterSize || bots.length;
    if (record.kind === "game") this.seatCount ??= bots.length;
    const isSeated = record.kind === "stage" || bots.length === this.seatCount;
    const isKnown = bots.every((bot: number): boolean => bot < count);
    return isSeated && isKnown && new Set(bots).size === bots.length;
  }

  private keep(record: format.ResultsRecord | null, lineNumber: number): void {
    if (record === null || !this.fits(record)) throw new InputError(`line ${lineNumber} is damaged`);
    if (record.kind !== "game") this.notes.push(record);
    else {
      const games = this.stages.get(record.stage) ?? new Map<number, format.GameRecord>();
      this.stages.set(record.stage, games.set(record.index, games.get(record.index) ?? record));
    }
  }
}

function refuseOtherSettings(stored: format.Settings, wanted: format.Settings): void {
  const name = Object.keys({ ...wanted, ...stored }).find(
    (key: string): boolean => stored[key] !== wanted[key],
  );
  if (name === undefined) return;
  const change = `${stored[name] ?? "not set"} there, ${wanted[name] ?? "not set"} here`;
  throw new InputError(`holds games with another ${name} (${change}); give --results another file`);
}
