/** In the game's own units. On a grid x is the column, y the row, and whole numbers are squares' centres. */
export interface Point {
  readonly x: number;
  readonly y: number;
}

export interface DrawStyle {
  /** The viewer can show and hide each layer. */
  readonly layer?: string;
  /** Any CSS colour; the player's own by default. */
  readonly color?: string;
}

/** Marks for the viewer, kept with the turn that made them. Every call does nothing when `enabled` is false. */
export interface Draw {
  /** Test this before costly work that only feeds a drawing. */
  readonly enabled: boolean;
  line(from: Point, to: Point, style?: DrawStyle): void;
  circle(centre: Point, radius: number, style?: DrawStyle): void;
  /** Row-major values, `columns` to a row, stretched over the whole map. */
  heat(values: ArrayLike<number>, columns: number, style?: DrawStyle): void;
  /** Shown when the unit that stands at this point is inspected. */
  note(unit: Point, text: string, style?: DrawStyle): void;
}

export type Annotation = DrawStyle &
  (
    | { readonly kind: "line"; readonly from: Point; readonly to: Point }
    | { readonly kind: "circle"; readonly at: Point; readonly radius: number }
    | { readonly kind: "heat"; readonly values: readonly number[]; readonly columns: number }
    | { readonly kind: "note"; readonly at: Point; readonly text: string }
  );

function ignore(): void {}

export const noDrawing: Draw = { enabled: false, line: ignore, circle: ignore, heat: ignore, note: ignore };

// Bots pass whole units as points, and those may hold cycles or change later. Only plain values can leave a process.
function copyOf({ x, y }: Point): Point {
  return { x: Number(x), y: Number(y) };
}

export function drawInto(keep: (annotation: Annotation) => void): Draw {
  const add = (annotation: Annotation, style: DrawStyle = {}): void =>
    keep({ ...annotation, layer: style.layer?.toString(), color: style.color?.toString() });
  return {
    enabled: true,
    line: (from: Point, to: Point, style?: DrawStyle): void =>
      add({ kind: "line", from: copyOf(from), to: copyOf(to) }, style),
    circle: (centre: Point, radius: number, style?: DrawStyle): void =>
      add({ kind: "circle", at: copyOf(centre), radius: Number(radius) }, style),
    heat: (values: ArrayLike<number>, columns: number, style?: DrawStyle): void =>
      add({ kind: "heat", values: Array.from(values, Number), columns: Number(columns) }, style),
    note: (unit: Point, text: string, style?: DrawStyle): void =>
      add({ kind: "note", at: copyOf(unit), text: String(text) }, style),
  };
}

/** The inverse of `drawInto`. */
export function drawAgain(draw: Draw, annotation: Annotation): void {
  if (annotation.kind === "line") draw.line(annotation.from, annotation.to, annotation);
  else if (annotation.kind === "circle") draw.circle(annotation.at, annotation.radius, annotation);
  else if (annotation.kind === "heat") draw.heat(annotation.values, annotation.columns, annotation);
  else draw.note(annotation.at, annotation.text, annotation);
}
