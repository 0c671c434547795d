import type { Moment } from "../../drawing/painter.js";
import type { Mark, SeatNotes } from "../notes.js";

export interface Layer {
  readonly seat: number;
  readonly name: string;
  isShown: boolean;
}

export interface ShownMark {
  readonly layer: Layer;
  readonly mark: Mark;
}

const DEFAULT_NAMES: Readonly<Record<Mark["kind"], string>> = {
  line: "lines",
  circle: "circles",
  heat: "heat",
  note: "notes",
};

/** The bots' drawings, sorted into layers that can be hidden. */
export class Layers {
  /** By seat, then by name. */
  readonly bySeat: readonly Map<string, Layer>[];
  private readonly seats: readonly SeatNotes[];

  constructor(seats: readonly SeatNotes[]) {
    this.seats = seats;
    this.bySeat = seats.map(({ marks }: SeatNotes, seat: number): Map<string, Layer> => {
      const names = [...new Set(marks.flat().map(layerNameOf))];
      return new Map(names.map((name: string): [string, Layer] => [name, { seat, name, isShown: true }]));
    });
  }

  /** What was drawn in the set-up stays for the whole game. Under fog, only that player's drawings show. */
  shownAt({ frame, viewpoint }: Moment): ShownMark[] {
    const shown: ShownMark[] = [];
    this.seats.forEach(({ marks }: SeatNotes, seat: number): void => {
      if (viewpoint !== null && viewpoint !== seat) return;
      for (const mark of [...(marks[0] ?? []), ...(marks[frame + 1] ?? [])]) {
        const layer = this.bySeat[seat].get(layerNameOf(mark));
        if (layer?.isShown) shown.push({ layer, mark });
      }
    });
    return shown;
  }
}

function layerNameOf(mark: Mark): string {
  return mark.layer || DEFAULT_NAMES[mark.kind];
}
