import type { Point } from "../core/annotations.js";
import type { Film } from "../core/film.js";

export type Pen = CanvasRenderingContext2D;

export interface Box {
  readonly left: number;
  readonly top: number;
  readonly right: number;
  readonly bottom: number;
}

/** A moment of the game, and who is looking at it. */
export interface Moment {
  readonly frame: number;
  /** How far the move to the next frame has got, from 0 up to 1. */
  readonly progress: number;
  /** The seat whose fog hides the map, if any. */
  readonly viewpoint: number | null;
}

/** What to paint. The pen is already in the game's own units. */
export interface Shot extends Moment {
  /** The size of one screen pixel. */
  readonly pixel: number;
  /** The part of the map that is on the screen. */
  readonly visible: Box;
  /** By seat, as `#rrggbb`. */
  readonly colors: readonly string[];
  readonly overlays: ReadonlySet<string>;
  readonly selected: number | null;
}

export interface Overlay {
  readonly name: string;
  readonly isOnAtFirst: boolean;
}

export type Fact = readonly [label: string, value: string | number];

export interface Inspection {
  readonly title: string;
  readonly seat: number | null;
  /** Where it is, or last was. Null if that is not known at this moment. */
  readonly at: Point | null;
  readonly radius: number;
  readonly facts: readonly Fact[];
}

/** A game's half of the page. A subject is whatever can be inspected, numbered as the game likes. */
export interface Painter {
  readonly overlays: readonly Overlay[];
  readonly hasFog: boolean;
  /** At normal speed. */
  readonly turnsPerSecond: number;
  /** Whatever lies under the bots' heat maps. */
  paintGround(pen: Pen, shot: Shot): void;
  paintUnits(pen: Pen, shot: Shot): void;
  /** The subject at a point on the map, or within `reach` of it. */
  pick(point: Point, reach: number, moment: Moment): number | null;
  inspect(subject: number, moment: Moment): Inspection;
}

/** What `src/games/<game>/drawing/painter.ts` exports as `createPainter`. */
export type PainterFactory<Scenes> = (film: Film<Scenes>) => Painter;
