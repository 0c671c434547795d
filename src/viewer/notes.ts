import * as v from "valibot";
import type { Annotation, DrawStyle, Point } from "../core/annotations.js";

export const NOTES_VERSION = 1;

export interface HeatMark extends DrawStyle {
  readonly kind: "heat";
  readonly columns: number;
  readonly low: number;
  readonly high: number;
  /** One byte for each value, in base64. */
  readonly levels: string;
}

/** An annotation as it is stored. */
export type Mark = Exclude<Annotation, { kind: "heat" }> | HeatMark;

export interface SeatNotes {
  /** From turn 1 on, for as long as the seat was asked. */
  readonly turnMs: number[];
  /** By turn, from the set-up exchange on. */
  readonly marks: Mark[][];
  /** Why the seat was ejected, if it was. */
  readonly ejected?: string;
}

/** What the official replay formats have no room for. */
export interface Notes {
  readonly version: typeof NOTES_VERSION;
  /** Ties the notes to one game, since a replay can be overwritten without them. */
  readonly replaySha256: string;
  /** The turn in which the drawings reached their size limit. */
  readonly fullAtTurn: number | null;
  readonly seats: SeatNotes[];
}

const finite: v.GenericSchema<number> = v.pipe(v.number(), v.finite());
const point: v.GenericSchema<Point> = v.object({ x: finite, y: finite });
const style: Record<keyof DrawStyle, v.OptionalSchema<v.StringSchema<undefined>, undefined>> = {
  layer: v.optional(v.string()),
  color: v.optional(v.string()),
};

export const markSchema: v.GenericSchema<Mark> = v.variant("kind", [
  v.object({ kind: v.literal("line"), from: point, to: point, ...style }),
  v.object({ kind: v.literal("circle"), at: point, radius: v.pipe(finite, v.minValue(0)), ...style }),
  v.object({ kind: v.literal("note"), at: point, text: v.string(), ...style }),
  v.object({
    kind: v.literal("heat"),
    columns: v.pipe(v.number(), v.integer(), v.minValue(1)),
    low: finite,
    high: finite,
    levels: v.pipe(v.string(), v.regex(/^[A-Za-z\d+/]+={0,2}$/, "Invalid base64")),
    ...style,
  }),
]);

const seatSchema: v.GenericSchema<SeatNotes> = v.object({
  turnMs: v.array(finite),
  marks: v.array(v.array(markSchema)),
  ejected: v.optional(v.string()),
});

export const notesSchema: v.GenericSchema<Notes> = v.object({
  version: v.literal(NOTES_VERSION),
  replaySha256: v.string(),
  fullAtTurn: v.nullable(finite),
  seats: v.array(seatSchema),
});
