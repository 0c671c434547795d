import type { Point } from "./annotations.js";
import type { Size } from "./match.js";

/** One chart. */
export interface Series {
  readonly title: string;
  /** Heads a narrow column. */
  readonly label: string;
  /** By seat, then by frame. */
  readonly values: readonly (readonly (number | null)[])[];
}

/** Something worth jumping to. */
export interface Highlight {
  readonly turn: number;
  /** Whose name goes before the text, if anybody's. */
  readonly seat: number | null;
  readonly text: string;
  readonly at?: Point;
  /** The seat leaves the game. If the notes say why it was ejected, the page tells that instead. */
  readonly isExit?: boolean;
}

/** A replay as plain JSON for the viewer. Frame k is the state after k turns: what bots see in turn k + 1. */
export interface Film<Scenes = unknown> extends Size {
  /** A grid wraps at its edges, and its whole coordinates are the centres of squares. */
  readonly isGrid: boolean;
  /** For a grid that does not wrap. */
  readonly hasEdges?: boolean;
  /** Facts for the heading, such as the seed. */
  readonly captions: readonly string[];
  /** By seat; 1 is best. */
  readonly ranks: readonly number[];
  /** The first counts each seat's units. */
  readonly series: readonly Series[];
  readonly highlights: readonly Highlight[];
  /** Only the game's own painter reads this. */
  readonly scenes: Scenes;
}

export function wraps({ isGrid, hasEdges }: Film): boolean {
  return isGrid && !hasEdges;
}
