import { statSync } from "node:fs";
import { InputError } from "../../core/errors.js";
import { blamingFile, readText } from "../../io/files.js";
import type { SeatOutcome } from "../pool/job.js";
import * as format from "./format.js";

/** A results file in today's version, whichever it was written in. */
export interface SavedResults {
  readonly header: format.Header;
  readonly notes: format.Note[];
  readonly inputs: format.InputsRecord[];
  /** Games by stage, and then by index. */
  readonly stages: Map<number, Map<number, format.GameRecord>>;
  /** The text that must replace the file's before a line is added. Null if there is no need. */
  readonly mended: string | null;
}

/** About a million games. */
const MAX_RESULTS_BYTES: number = 500 * 2 ** 20;
const HEADER_START: string = `{"format":"${format.RESULTS_FORMAT}"`;
/** A kill leaves the start of a line, and a power cut may leave zeros. */
const TORN_LINE: RegExp = /^[{\0]/;
const VERSION_1_TIMEOUT: RegExp = /no reply within|does not read its input/;

/** Whether a run was killed before it had written its first line. */
export function isUnstarted(text: string): boolean {
  const start = text.trim();
  const isCut = !/[\r\n]/.test(start) && format.parseJson(start) === undefined;
  return isCut && HEADER_START.startsWith(start.slice(0, HEADER_START.length));
}

export function readResultsText(path: string): string {
  return readText(path, MAX_RESULTS_BYTES);
}

/** Null if it holds nothing yet. `mixedBots` is as in `ResultsOptions`. */
export function readResults(path: string, mixedBots?: number): SavedResults | null {
  const text = readResultsText(path);
  if (isUnstarted(text)) return null;
  return blamingFile(path, (): SavedResults => {
    const lines = text.split(/\r\n?|\n/);
    const first = lines.findIndex((line: string): boolean => line.trim() !== "");
    const header = format.parseHeader(lines[first]);
    const last = lines[lines.length - 1];
    if (TORN_LINE.test(last) && format.parseJson(last) === undefined) lines.pop();

    const isOld = header.version < format.RESULTS_VERSION;
    const contents = new Contents(mixedBots, Number(header.settings[format.OPPONENTS_SETTING] ?? 0));
    for (let index = first + 1; index < lines.length; index++) {
      if (lines[index].trim() === "") continue;
      const record = format.parseRecord(lines[index]);
      if (record === null || !contents.fits(record)) throw new InputError(`line ${index + 1} is damaged`);
      if (isOld && isDoubtful(header, record))
        lines[index] = JSON.stringify({ ...record, kind: "set-aside" });
      else contents.keep(record);
    }
    const current = { ...header, version: format.RESULTS_VERSION };
    if (isOld) {
      lines[first] = JSON.stringify(current);
      contents.inputs.push(...unwatched(path, contents.players));
      lines.push(...contents.inputs.map((record: format.InputsRecord): string => JSON.stringify(record)));
    }
    const { notes, inputs, stages } = contents;
    return { header: current, notes, inputs, stages, mended: isOld || last !== "" ? textOf(lines) : null };
  });
}

function textOf(lines: readonly string[]): string {
  return `${lines.filter((line: string): boolean => line.trim() !== "").join("\n")}\n`;
}

/**
 * Version 1 blamed a bot for a timeout that the machine caused, so such a game is played again.
 * A ladder keeps it, since its earlier stages are never taken up again.
 */
function isDoubtful({ settings }: format.Header, record: format.ResultsRecord): boolean {
  if (record.kind !== "game" || settings.command === "ladder") return false;
  return record.seats.some(({ ejected }: SeatOutcome): boolean => VERSION_1_TIMEOUT.test(ejected ?? ""));
}

/** Version 1 did not record what a bot loads, so only the file's age can vouch for that. */
function unwatched(path: string, bots: ReadonlySet<number>): format.InputsRecord[] {
  const { birthtimeMs, mtimeMs } = statSync(path);
  const unwatchedSinceMs = Math.min(birthtimeMs, mtimeMs);
  return [...bots].map((bot: number): format.InputsRecord => ({ kind: "inputs", bot, unwatchedSinceMs }));
}

class Contents {
  readonly notes: format.Note[] = [];
  readonly inputs: format.InputsRecord[] = [];
  readonly stages: SavedResults["stages"] = new Map();
  /** The bots that have games. */
  readonly players: Set<number> = new Set();
  private readonly mixedBots: number | undefined;
  private readonly opponents: number;
  private rosterSize: number = 0;
  private seatCount: number | null = null;

  constructor(mixedBots: number | undefined, opponents: number) {
    this.opponents = opponents;
    this.mixedBots = mixedBots;
  }

  /** Whether a line names only bots that the file has: a ladder's so far, or else one for each seat and opponent. */
  fits(record: format.ResultsRecord): boolean {
    if (record.kind === "retired") return record.bot < this.rosterSize;
    if (record.kind !== "game" && record.kind !== "stage") return true;
    const bots = record.kind === "game" ? record.lineup : record.pool;
    if (this.mixedBots !== undefined) return Math.max(...bots) < this.mixedBots;
    const count = this.rosterSize || bots.length + this.opponents;
    if (record.kind === "game") this.seatCount ??= bots.length;
    const isSeated = record.kind === "stage" || bots.length === this.seatCount;
    const isKnown = bots.every((bot: number): boolean => bot < count);
    return isSeated && isKnown && new Set(bots).size === bots.length;
  }

  keep(record: format.ResultsRecord): void {
    if (record.kind === "bot") this.rosterSize++;
    if (record.kind === "inputs") this.inputs.push(record);
    else if (record.kind === "game") {
      const games = this.stages.get(record.stage) ?? new Map<number, format.GameRecord>();
      this.stages.set(record.stage, games.set(record.index, games.get(record.index) ?? record));
      for (const bot of record.lineup) this.players.add(bot);
    } else if (record.kind !== "set-aside") this.notes.push(record);
  }
}
