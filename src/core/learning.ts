import type { Match } from "./match.js";
import type { Replay } from "./replay.js";
import type { Signature, Task } from "./task.js";

/** What units choose between, and how much they are shown. */
export interface Space {
  /** One of the game's action spaces, by name. */
  readonly actions: string;
  /** The length of each list in the features. */
  readonly listLength: number;
}

/** What a seat has done in a game. */
export interface Feats {
  /** Units that it built. */
  readonly built: number;
  readonly damage: number;
}

/** A game's family of ready-made tasks, which `--actions` and `--list-length` choose from. */
export interface Sets {
  /** The bundled bot that plays a model of any of them. It imports `./model.json`, and has `playTask`'s parameters. */
  readonly player: string;
  /** Settings of the player with which it follows its best fixed rules. */
  readonly baselines: readonly string[];
  /** By name. The first is the default. */
  readonly presets: Readonly<Record<string, Recipe>>;
  /** Throws an `InputError` for a space that the game lacks. */
  taskOf(space: Space): Task;
  /** The inverse. A misfit is refused in a message that starts with `subject`. */
  spaceOf(signature: Signature, subject: string): Space;
  featsOf(game: Match | Replay, seat: number): Feats;
}

/**
 * `winner` keeps the winner's choices, as its bot reported them or else as the task labels its orders, and
 * `all` keeps every seat's. `advantage` keeps every reported choice, weighted by the rewards that followed it.
 */
export const METHODS = ["winner", "all", "advantage"] as const;

/** Which of a game's choices become rows. */
export interface Selection {
  readonly method: (typeof METHODS)[number];
  /** What a winner must have done for its rows to be kept. */
  readonly minBuilt: number;
  readonly minDamage: number;
  /** Keeps a sample of this many, so that the large fleets of decided games do not drown the openings. */
  readonly rowsPerTurn: number | null;
  /** Stops a game after this turn and judges it by the seats' rewards, since late turns cost most and teach least. */
  readonly maxTurns: number | null;
}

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

/** It has a space if it is for one of the sets. */
export interface Recipe extends Partial<Space> {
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
