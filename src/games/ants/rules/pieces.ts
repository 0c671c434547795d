import type { Step } from "../../../grid/torus.js";
import type { Placement } from "../map/ants-map.js";

/** By step. */
export const STEP_LETTERS = "-nesw";

export interface Ant {
  readonly owner: number;
  readonly birthSquare: number;
  readonly birthTurn: number;
  square: number;
  order: Step;
  deathTurn: number | null;
  /** What it did in each turn of its life. */
  readonly steps: Step[];
}

export interface Hill extends Placement {
  razedTurn: number | null;
}

export interface Food {
  readonly square: number;
  readonly placedTurn: number;
  removedTurn: number | null;
  /** Null if it is still there, or was contested. */
  gatherer: number | null;
}

export type Status = "survived" | "eliminated" | "crashed" | "crashed 0" | "timeout" | "invalid";

export interface Player {
  readonly id: number;
  status: Status;
  /** The reason, for people. */
  ejection: string | null;
  antCount: number;
  hive: number;
  score: number;
  bonus: number;
  /** The last turn in which it was asked for orders. */
  lastTurn: number;
}

export function isAlive(player: Player): boolean {
  return player.ejection === null && player.antCount > 0;
}
