import { is } from "valibot";
import { type Annotation, type Draw, drawInto, type Point } from "../core/annotations.js";
import { toLevels } from "./heat-levels.js";
import { type Mark, markSchema } from "./notes.js";

/** For all the bots of one game together, before compression. */
export const DRAWINGS_LIMIT_MB = 100;

/** About what a mark takes as objects in the page. */
const BYTES_IN_A_BARE_MARK = 250;

/** Collects what the bots of one game draw, until the size limit is reached. */
export class Sketchbook {
  /** By seat, then by turn. */
  readonly marks: Mark[][][];
  fullAtTurn: number | null = null;
  private readonly drafts: Annotation[][];
  private readonly faultyCounts: number[];
  private bytesLeft: number = DRAWINGS_LIMIT_MB * 1e6;

  constructor(seatCount: number) {
    this.marks = Array.from({ length: seatCount }, (): Mark[][] => []);
    this.drafts = Array.from({ length: seatCount }, (): Annotation[] => []);
    this.faultyCounts = Array.from({ length: seatCount }, (): number => 0);
  }

  penFor(seat: number): Draw {
    return drawInto((annotation: Annotation): void => {
      this.bytesLeft -= estimateBytes(annotation);
      if (this.bytesLeft >= 0) this.drafts[seat].push(annotation);
    });
  }

  /** Checks and packs the turn's drawings here, so that the work is not on the bots' clocks. */
  endTurn(turn: number): void {
    this.drafts.forEach((drafts: Annotation[], seat: number): void => {
      const marks = drafts.map(toMark).filter((mark: Mark): boolean => is(markSchema, mark));
      this.marks[seat][turn] = marks;
      this.faultyCounts[seat] += drafts.length - marks.length;
      drafts.length = 0;
    });
    if (this.bytesLeft < 0) this.fullAtTurn ??= turn;
  }

  /** What a seat's author should know about drawings that were left out. */
  warnings(seat: number): string[] {
    const warnings: string[] = [];
    const faultyCount = this.faultyCounts[seat];
    if (faultyCount > 0) {
      warnings.push(`made ${faultyCount} drawing(s) with a bad point, radius or grid, which were left out`);
    }
    if (this.fullAtTurn !== null && this.marks[seat].some((marks: Mark[]): boolean => marks.length > 0)) {
      warnings.push(
        `lost its drawings from turn ${this.fullAtTurn} on: a game keeps ${DRAWINGS_LIMIT_MB} MB`,
      );
    }
    return warnings;
  }
}

function estimateBytes(annotation: Annotation): number {
  const { layer = "", color = "" } = annotation;
  const bytes = BYTES_IN_A_BARE_MARK + String(layer).length + String(color).length;
  if (annotation.kind === "heat") return bytes + (annotation.values.length * 4) / 3;
  return annotation.kind === "note" ? bytes + annotation.text.length : bytes;
}

function toMark(annotation: Annotation): Mark {
  // A bot in plain JavaScript may well name a layer with a number.
  const style = { layer: annotation.layer?.toString(), color: annotation.color?.toString() };
  switch (annotation.kind) {
    case "line":
      return { kind: "line", from: rounded(annotation.from), to: rounded(annotation.to), ...style };
    case "circle":
    case "note":
      return { ...annotation, at: rounded(annotation.at), ...style };
    case "heat": {
      const { low, high, levels } = toLevels(annotation.values);
      const { columns } = annotation;
      return { kind: "heat", columns, low, high, levels: Buffer.from(levels).toString("base64"), ...style };
    }
  }
}

function rounded({ x, y }: Point): Point {
  return { x: Math.round(x * 100) / 100, y: Math.round(y * 100) / 100 };
}
