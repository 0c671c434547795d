// The replay format of every game that has `rules`.
import * as v from "valibot";
import { InputError } from "../core/errors.js";
import { checkVersion } from "../core/format-version.js";
import type { Size } from "../core/match.js";
import { checkShape, finiteNumber } from "../io/check-shape.js";

export const REPLAY_FORMAT = "halyard-replay";
export const REPLAY_VERSION = 1;

/** What a seat did in a turn: its order lines, the reason that it was ejected, or null if it was not asked. */
export type Deed = readonly string[] | { readonly ejected: string } | null;

export interface TurnRecord {
  /** What this turn's chances were drawn from. It changes where a game was resumed. */
  readonly seed: number;
  readonly orders: readonly Deed[];
  /** After the turn, as is `state`. */
  readonly scores: readonly number[];
  /** The start of a hash. */
  readonly state: string;
}

export interface Heading {
  readonly game: string;
  /** The name of the game's file, without its folder. */
  readonly module?: string;
}

export interface Recording extends Heading {
  readonly size?: Size;
  readonly map?: string;
  readonly maxTurns?: number;
  readonly players: readonly { readonly name: string; readonly rank: number }[];
  /** From turn 0, the set-up. */
  readonly turns: readonly TurnRecord[];
}

const whole: v.GenericSchema<number> = v.pipe(v.number(), v.integer(), v.minValue(0));
const headingEntries = { game: v.string(), module: v.optional(v.string()) };

const recordingSchema: v.GenericSchema<Recording> = v.object({
  ...headingEntries,
  size: v.optional(v.object({ width: whole, height: whole })),
  map: v.optional(v.string()),
  maxTurns: v.optional(whole),
  players: v.array(v.object({ name: v.string(), rank: whole })),
  turns: v.pipe(
    v.array(
      v.object({
        seed: whole,
        orders: v.array(v.nullable(v.union([v.array(v.string()), v.object({ ejected: v.string() })]))),
        scores: v.array(finiteNumber),
        state: v.string(),
      }),
    ),
    v.minLength(1),
  ),
});

export function isRecording(document: unknown): document is Partial<Heading> {
  return (document as { format?: unknown } | null)?.format === REPLAY_FORMAT;
}

export function readHeading(document: object): Heading {
  checkVersion("a replay", (document as { version?: unknown }).version, REPLAY_VERSION);
  return checkShape(v.object(headingEntries), document);
}

export function readRecording(document: unknown): Recording {
  readHeading(document as object);
  const recording = checkShape(recordingSchema, document);
  const seats = recording.players.length;
  const uneven = recording.turns.findIndex(
    ({ orders, scores }: TurnRecord): boolean => orders.length !== seats || scores.length !== seats,
  );
  if (uneven >= 0) throw new InputError(`turns.${uneven}: expected orders and scores for ${seats} players`);
  return recording;
}

export function encodeRecording(recording: Recording): Uint8Array {
  return Buffer.from(`${JSON.stringify({ format: REPLAY_FORMAT, version: REPLAY_VERSION, ...recording })}\n`);
}

export function ejectionIn(deed: Deed): string | null {
  return deed !== null && "ejected" in deed ? deed.ejected : null;
}

export function linesIn(deed: Deed): readonly string[] {
  return deed === null || "ejected" in deed ? [] : deed;
}
