import * as v from "valibot";
import { InputError } from "../../core/errors.js";
import { checkVersion } from "../../core/format-version.js";
import { CAUSES } from "../losses/course.js";
import type { Outcome } from "../pool/job.js";

export const RESULTS_FORMAT = "halyard-results";
export const RESULTS_VERSION = 2;

/** Whatever would make a run's games different games, by the name that a message gives it. */
export type Settings = Readonly<Record<string, string | number | boolean | null>>;

/** The setting that says how many more bots a run has than seats. */
export const OPPONENTS_SETTING = "number of --against bots";

/** The first line of a results file. */
export interface Header {
  readonly format: typeof RESULTS_FORMAT;
  readonly version: number;
  readonly seed: number;
  readonly settings: Settings;
}

/** One finished game. `stage` and `index` name it, so that it is never counted twice. */
export interface GameRecord extends Outcome {
  readonly kind: "game";
  readonly stage: number;
  readonly index: number;
  readonly seed: number;
  /** For each seat, which of the run's bots sat there. */
  readonly lineup: readonly number[];
}

/** A ladder's bot, with all that it takes to play it in a later run. */
export interface BotRecord {
  readonly kind: "bot";
  /** Unique in its ladder. */
  readonly name: string;
  readonly argument: string;
  readonly fingerprint: string;
  /** Those of a `CommandSource`, where the argument is not all there is to it. */
  readonly command?: string;
  readonly searched?: string;
  /** Null for a command line. `path` is where the module believes that it stands. */
  readonly packed: { readonly path: string; readonly code: string } | null;
}

/** What one call of `ladder` set out to play. The first is stage 0. */
export interface StageRecord {
  readonly kind: "stage";
  readonly seed: number;
  readonly games: number;
  readonly pool: readonly number[];
  /** If there are any, `games` is a limit, and the stage ends once it is clear whether they are first. */
  readonly newcomers?: readonly number[];
}

/** Takes a ladder's bot out of play, or brings it back. The last one for a bot holds. */
export interface RetiredRecord {
  readonly kind: "retired";
  readonly bot: number;
  readonly retired: boolean;
}

/** More of what one bot depends on. Its records add up, and the later version of a file holds. */
export interface InputsRecord {
  readonly kind: "inputs";
  /** As `lineup` counts, or -1 for an outside referee. */
  readonly bot: number;
  /** Paths, and names, each with a hash of its content. */
  readonly files?: readonly (readonly [string, string])[];
  readonly variables?: readonly (readonly [string, string])[];
  /** Paths and patterns that the bot writes. */
  readonly outputs?: readonly string[];
  /** Its reads cannot be seen, so whatever it mentions counts. */
  readonly surveyed?: boolean;
  /** A hash of the folders from which a module read. */
  readonly place?: string;
  /** Why the bot can never be known again. */
  readonly doubt?: string;
  /** It has games of version 1, none older than this. */
  readonly unwatchedSinceMs?: number;
}

/** A game that is kept but does not count. Its other fields are those of a `GameRecord`. */
export interface SetAsideRecord {
  readonly kind: "set-aside";
}

export type Note = BotRecord | StageRecord | RetiredRecord;

export type ResultsRecord = GameRecord | Note | InputsRecord | SetAsideRecord;

const count: v.GenericSchema<number> = v.pipe(v.number(), v.integer(), v.minValue(0));
const textOrNull: v.GenericSchema<string | null> = v.nullable(v.string());

const versions: v.GenericSchema<InputsRecord["files"]> = v.optional(
  v.array(v.tuple([v.string(), v.string()])),
);

const headerSchema: v.GenericSchema<Header> = v.object({
  format: v.literal(RESULTS_FORMAT),
  version: count,
  seed: count,
  settings: v.record(v.string(), v.nullable(v.union([v.string(), v.number(), v.boolean()]))),
});

const recordSchema: v.GenericSchema<ResultsRecord> = v.variant("kind", [
  v.object({
    kind: v.literal("game"),
    stage: count,
    index: count,
    seed: count,
    lineup: v.array(count),
    turns: count,
    orders: v.pipe(v.string(), v.hexadecimal()),
    seats: v.array(
      v.object({
        rank: count,
        score: v.optional(v.number()),
        units: v.optional(count),
        ejected: textOrNull,
        stderrTail: textOrNull,
        warning: textOrNull,
        turns: count,
        meanMs: v.number(),
        maxMs: v.number(),
      }),
    ),
    course: v.optional(
      v.object({
        width: count,
        height: count,
        charts: v.array(
          v.object({ title: v.string(), own: v.array(v.number()), rival: v.array(v.number()) }),
        ),
        cause: v.picklist(CAUSES),
        turn: count,
      }),
    ),
  }),
  v.object({
    kind: v.literal("bot"),
    name: v.string(),
    argument: v.string(),
    fingerprint: v.string(),
    command: v.optional(v.string()),
    searched: v.optional(v.string()),
    packed: v.nullable(v.object({ path: v.string(), code: v.string() })),
  }),
  v.object({
    kind: v.literal("stage"),
    seed: count,
    games: count,
    pool: v.array(count),
    newcomers: v.optional(v.array(count)),
  }),
  v.object({ kind: v.literal("retired"), bot: count, retired: v.boolean() }),
  v.object({
    kind: v.literal("inputs"),
    bot: v.union([count, v.literal(-1)]),
    files: versions,
    variables: versions,
    outputs: v.optional(v.array(v.string())),
    surveyed: v.optional(v.boolean()),
    place: v.optional(v.string()),
    doubt: v.optional(v.string()),
    unwatchedSinceMs: v.optional(v.number()),
  }),
  v.object({ kind: v.literal("set-aside") }),
]);

export function parseHeader(line: string): Header {
  const header = parseJson(line) as Partial<Header> | undefined;
  if (header?.format !== RESULTS_FORMAT) throw new InputError("is not a results file of Halyard");
  checkVersion("a results file", header.version, RESULTS_VERSION);
  if (!v.is(headerSchema, header)) throw new InputError("its first line is damaged");
  return header;
}

/** Null for a damaged line. */
export function parseRecord(line: string): ResultsRecord | null {
  const record = parseJson(line);
  if (!v.is(recordSchema, record)) return null;
  return record.kind === "game" && record.lineup.length !== record.seats.length ? null : record;
}

export function parseJson(line: string): unknown {
  try {
    return JSON.parse(line);
  } catch {
    return undefined;
  }
}
