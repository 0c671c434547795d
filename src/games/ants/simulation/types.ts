import type { FlatSimulation, SimulationOptions } from "../../../core/simulation.js";
import type { Where } from "../sdk/types.js";

/** An ant or a hill. */
export interface GuessedPiece {
  readonly at: Where;
  /** We are 0. A number that we have not met yet adds a player. */
  readonly owner: number;
}

export interface ComingFood {
  readonly at: Where;
  /** It comes at the end of this turn, if its square is free then. */
  readonly turn: number;
}

/** A guess at what the fog hides. It is added to what the bot knows. */
export interface AntsSimulationOptions extends SimulationOptions {
  readonly ants?: readonly GuessedPiece[];
  readonly hills?: readonly GuessedPiece[];
  readonly food?: readonly Where[];
  readonly water?: readonly Where[];
  readonly newFood?: readonly ComingFood[];
  /** By player. */
  readonly hives?: readonly number[];
  readonly scores?: readonly number[];
  /** Nothing else is hidden: the guess replaces the food and hills that are only remembered, and every ending counts. */
  readonly isComplete?: boolean;
  /** What `rollouts` adds to a player's points for each of its ants and each food in its hive. 0 by default. */
  readonly antWorth?: number;
}

/** Orders hold a step for each ant's slot, and then a priority for each hill. The lists are views of the state. */
export interface AntsFlat extends FlatSimulation<Uint8Array> {
  /** The state as `step` in `assembly/ants/simulation/step.ts` takes it. */
  readonly words: Int32Array;
  // By player.
  readonly scores: Int32Array;
  readonly hives: Int32Array;
  readonly antCounts: Int32Array;
  // By slot. An ant keeps its slot, dead or alive. Square and owner are -1 for an ant that is yet to spawn.
  readonly antSquares: Int32Array;
  readonly antOwners: Int32Array;
  /** The turn in which it died, or 0. */
  readonly antDeaths: Int32Array;
  // By hill, in row-major order.
  readonly hillSquares: Int32Array;
  readonly hillOwners: Int32Array;
  /** The turn in which it was razed, or 0. */
  readonly hillRazes: Int32Array;
  // By food.
  readonly foodSquares: Int32Array;
  /** The turn at whose end it comes, or 0 if it was there from the start. */
  readonly foodArrivals: Int32Array;
  /** The turn in which it went, or 0. */
  readonly foodRemovals: Int32Array;
  /** For food that has gone, the gatherer or -1. */
  readonly foodGatherers: Int32Array;
  /** The slot of the living ant on a square, or -1. */
  slotAt(square: number): number;
  /** As for a crash or a timeout. */
  eject(player: number): void;
}
