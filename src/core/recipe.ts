import type { Space } from "./learning.js";

/**
 * `winner` keeps the winner's choices, as its bot reported them or else as its moves show them. `advantage`
 * keeps every reported choice, weighted by how the seat's prospects changed after it.
 */
export const METHODS = ["winner", "advantage"] as const;

/** Which of a game's choices become rows. */
export interface Selection {
  readonly method: (typeof METHODS)[number];
  /** What a winner must have done for its rows to be kept. */
  readonly minBuilt: number;
  readonly minDamage: number;
  /** Keeps a sample of this many, so that the large fleets of decided games do not drown the openings. */
  readonly rowsPerTurn: number | null;
  /** Stops a game after this turn and judges it by the seats' prospects, since late turns cost most and teach least. */
  readonly maxTurns: number | null;
}

export interface Lesson extends Space, Selection {}

/** Stands in a table for the model being trained, with exploration. */
export const LEARNER = "learner";

/** One way to collect games and train on them. */
export interface Phase extends Selection {
  /** Line-ups of `<bot>` arguments, which take turns. */
  readonly tables: readonly (readonly string[])[];
  readonly games: number;
  /** How many times a round collects and trains before its model is judged. */
  readonly steps: number;
  /** The share of the learning rate that is left for the last step. It falls evenly. */
  readonly finalRateShare: number;
  /** Whatever differs from the trainer's defaults. */
  readonly training: Readonly<Record<string, unknown>>;
}

export interface Recipe extends Space {
  /** Makes the first model. */
  readonly opening: Phase;
  /** Makes each later one from the best so far. */
  readonly practice: Phase;
  /** The learner's parameters of the same names. */
  readonly exploration: number;
  readonly redrawChance: number;
  /** The opening is the first. */
  readonly rounds: number;
  /** The most games in which a new model can prove itself. */
  readonly trialGames: number;
}
