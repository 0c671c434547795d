import type { Point } from "../../../core/annotations.js";

export interface Circle extends Point {
  readonly radius: number;
}

/** A place, which is a ship or a planet if it has a kind and an id. */
export interface Located extends Point {
  readonly kind?: string;
  readonly id?: number;
}

/** A body that starts the turn at `x`, `y`. Without a velocity it is at rest. */
export interface Motion extends Point {
  readonly velocityX?: number;
  readonly velocityY?: number;
}

export interface Approach {
  /** From 0, the start of the turn, to 1, its end. The earliest, if the distance never changes. */
  readonly time: number;
  /** Between centres. */
  readonly distance: number;
}

export interface Encounter<Body extends Motion = Motion> extends Approach {
  /** The one that comes earlier in the list that was searched. */
  readonly first: Body;
  readonly second: Body;
}

/** How many bodies there are near a place. `x` and `y` are their mean position, and NaN if there are none. */
export interface Crowd extends Point {
  readonly count: number;
}

export interface Space {
  readonly width: number;
  readonly height: number;
  readonly ships: readonly (Point & { readonly id: number; readonly owner: number })[];
  readonly planets: readonly Circle[];
}

/** Where one ship wants to be. */
export interface Goal {
  readonly shipIndex: number;
  /** On the map. */
  readonly goal: Point;
}

/** A move that is already settled. */
export interface Course {
  readonly shipIndex: number;
  /** `thrust * DEGREES + angle`. */
  readonly packed: number;
}

/** What a navigator carries from one turn to the next. Both are laid out by the kernel. */
export interface Recollection {
  /** End to end, for the ships that need one. */
  readonly records: Float64Array;
  readonly favour: Float64Array;
}

export interface Navigation extends Recollection {
  /** One of each for every goal. */
  readonly moves: Int32Array;
  readonly shipIds: Float64Array;
}
