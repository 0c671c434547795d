import * as v from "valibot";

export const NOTES_VERSION = 1;

const finite = v.pipe(v.number(), v.finite());
const point = v.object({ x: finite, y: finite });
const style = { layer: v.optional(v.string()), color: v.optional(v.string()) };

export const markSchema = v.variant("kind", [
  v.object({ kind: v.literal("line"), from: point, to: point, ...style }),
  v.object({ kind: v.literal("circle"), at: point, radius: v.pipe(finite, v.minValue(0)), ...style }),
  v.object({ kind: v.literal("note"), at: point, text: v.string(), ...style }),
  v.object({
    kind: v.literal("heat"),
    columns: v.pipe(v.number(), v.integer(), v.minValue(1)),
    low: finite,
    high: finite,
    /** One byte for each value, in base64. */
    levels: v.pipe(v.string(), v.regex(/^[A-Za-z\d+/]+={0,2}$/, "Invalid base64")),
    ...style,
  }),
]);

const seatSchema = v.object({
  /** From turn 1 on, for as long as the seat was asked. */
  turnMs: v.array(finite),
  /** By turn, from the set-up exchange on. */
  marks: v.array(v.array(markSchema)),
});

export const notesSchema = v.object({
  version: v.literal(NOTES_VERSION),
  /** Ties the notes to one game, since a replay can be overwritten without them. */
  replaySha256: v.string(),
  /** The turn in which the drawings reached their size limit. */
  fullAtTurn: v.nullable(v.number()),
  seats: v.array(seatSchema),
});

/** An annotation as it is stored. */
export type Mark = v.InferOutput<typeof markSchema>;
export type HeatMark = Extract<Mark, { kind: "heat" }>;
export type SeatNotes = v.InferOutput<typeof seatSchema>;

/** What the official replay formats have no room for. */
export type Notes = v.InferOutput<typeof notesSchema>;
