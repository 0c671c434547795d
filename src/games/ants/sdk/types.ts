import type { Point } from "../../../core/annotations.js";
import type { Direction } from "./directions.js";

/** A square of the map: `x` is its column, `y` its row, and `square` its number in every layer. */
export interface Place extends Point {
  readonly square: number;
}

/** A square's number, or anything with coordinates. Coordinates beyond an edge wrap round. */
export type Where = Point | number;

export interface Ant extends Place {
  /** We are 0. Enemies are numbered from 1 in the order we meet them. */
  readonly owner: number;
}

export interface Hill extends Place {
  readonly owner: number;
}

/** One of our ants. It is the same object on every turn, with its position brought up to date. */
export interface MyAnt<State = unknown> extends Ant {
  /** From 0, in order of appearance; never reused. */
  readonly id: number;
  /** The number of the first turn that showed it. */
  readonly born: number;
  readonly isAlive: boolean;
  /** Its order so far this turn, or null while it stays. */
  readonly order: Direction | null;
  /** Whether last turn's order was not carried out. */
  readonly wasBlocked: boolean;
  /** How many turns it has left to wait, this one included. */
  readonly waiting: number;
  /** The author's own. Starts as the result of the bot's `antState`. */
  state: State;
}

export interface DistanceOptions {
  /** The longest walk to consider, in steps. */
  readonly limit?: number;
}

/** An ant and the directions that would suit it, best first. */
export interface Wish {
  readonly ant: MyAnt;
  readonly directions: readonly Direction[];
}

/** An ant and where it should walk to. */
export interface Goal<Walker extends MyAnt = MyAnt, Target extends Where = Where> {
  readonly ant: Walker;
  readonly target: Target;
}

export interface Pairing<Walker extends MyAnt, Target extends Where> extends Goal<Walker, Target> {
  /** In steps, around water. */
  readonly distance: number;
}
