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
  /** Whether the camera follows the inspected subject. */
  readonly isFollowing?: boolean;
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
  /** What `find` takes to find it again in this frame. */
  readonly key: string;
  readonly title: string;
  readonly seat: number | null;
  /** Where it is, or last was. Null if that is not known at this moment. */
  readonly at: Point | null;
  readonly radius: number;
  readonly facts: readonly Fact[];
}

export interface Death {
  readonly turn: number;
  /** What to inspect in that turn. */
  readonly subject: number;
  readonly seat: number | null;
  readonly title: string;
  /** Reads on from the title: "collided with planet 3". */
  readonly cause: string;
}

/** What a user typed to find a unit: "Ship #12" is the word "ship" and the number 12. */
export interface Query {
  /** In lower case. */
  readonly words: readonly string[];
  readonly numbers: readonly number[];
}

export interface Found {
  readonly subject: number;
  /** The nearest frame in which it is on the board. */
  readonly frame: number;
}

/** A game's half of the page. A subject is whatever can be inspected, numbered as the game likes. */
export interface Painter {
  readonly overlays: readonly Overlay[];
  readonly hasFog: boolean;
  /** What can be typed to find a unit. */
  readonly findHint: string;
  /** At normal speed. */
  readonly turnsPerSecond: number;
  /** Whatever lies under the bots' heat maps. */
  paintGround(pen: Pen, shot: Shot): void;
  paintUnits(pen: Pen, shot: Shot): void;
  /** The subject at a point on the map, or within `reach` of it. */
  pick(point: Point, reach: number, moment: Moment): number | null;
  inspect(subject: number, moment: Moment): Inspection;
  /** Several, where players number their units separately. */
  find(query: Query, frame: number): Found[];
  deathsIn(turn: number): Death[];
  /** The end of what the subject is in that frame. Undefined if it lasts. */
  deathOf(subject: number, frame: number): Death | undefined;
  /** Where subjects are places: the one that the piece on this one is on in another frame. */
  track?(subject: number, from: number, to: number): number;
}

/** What `src/games/<game>/drawing/painter.ts` exports as `createPainter`. */
export type PainterFactory<Scenes> = (film: Film<Scenes>) => Painter;
