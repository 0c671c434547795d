import type { Point } from "halyard/halite2";
import type { Craft, World } from "./scene.js";

export const MAX_OPTIONS = 32;

export const KINDS = [
  "settle",
  "dock",
  "raid",
  "guard",
  "shield",
  "chase",
  "gather",
  "hide",
  "stay",
  "undock",
  "manoeuvre",
] as const;
export type Kind = (typeof KINDS)[number];

/** A planet or a raider for which ships compete, with what all of them need to know of it. */
export interface Objective {
  /** The planet to settle or raid, or that of the miner to guard. */
  readonly world: World;
  /** How many ships it has work for. */
  readonly openings: number;
  /** To the nearest enemy fighter, from the planet's surface or from the miner. */
  readonly enemyGap: number;
  /** Smooth counts of the fighters around it. */
  readonly enemies: number;
  readonly friends: number;
  /** Tallies of the matching, which takes the nearest ships first. */
  listed: number;
  filled: number;
}

/** One thing that a ship could do in this turn. */
export class Option {
  /** Our ships that are nearer to the objective, and those of them that have nothing of this kind nearer still. */
  nearer: number = 0;
  taken: number = 0;
  /** Whether this is the nearest objective of its kind that has an opening left for the ship. */
  isMatch: boolean = false;

  constructor(
    readonly ship: Craft,
    readonly kind: Kind,
    /** Where it ends the turn. */
    readonly end: Point,
    readonly goal: Point = end,
    /** From the ship to the goal. */
    readonly way: number = 0,
    readonly objective: Objective | null = null,
  ) {}
}

/** A ship, and all that it could do. */
export interface Menu {
  readonly ship: Craft;
  readonly options: Option[];
}
