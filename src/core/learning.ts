import type { Match } from "./match.js";
import type { Message } from "./protocol.js";
import type { Replay } from "./replay.js";
import type { Choice } from "./tools.js";

/** What a model's or a dataset's numbers mean. */
export interface Signature {
  /** With `perAction`, a row ends in that many columns for each action, and one network scores each action in turn. */
  readonly features: { readonly name: string; readonly width: number; readonly perAction?: number };
  readonly actions: { readonly name: string; readonly count: number };
}

/** What units choose between, and how much they are shown. */
export interface Space {
  /** One of the game's action spaces, by name. */
  readonly actions: string;
  /** The length of each list in the features. */
  readonly listLength: number;
}

export interface Observation {
  /** A row for each unit. */
  readonly features: Float32Array;
  /** For each unit, a bit for each action that it may take. */
  readonly masks: Uint32Array;
}

/** How a seat did in a finished game. */
export interface Feats {
  readonly rank: number;
  /** Units that it built. */
  readonly built: number;
  readonly damage: number;
}

/** Everything that shared learning code knows of a game's rules. */
export interface Learning<M extends Message = Message> {
  /** The bundled bot that plays a model. It imports `./model.json` and has the parameters `exploration` and `redrawChance`. */
  readonly player: string;
  /** Settings of the player with which it plays its actions without having learned anything. */
  readonly baselines: readonly string[];
  /** By name. The first is the default. */
  readonly presets: Readonly<Record<string, Recipe>>;
  /** Throws an `InputError` for a space that the game lacks. */
  signatureOf(space: Space): Signature;
  /** The inverse. A misfit is refused in a message that starts with `subject`. */
  spaceOf(signature: Signature, subject: string): Space;
  observe(message: M, units: readonly number[], space: Space): Observation;
  /** For each of one seat's turns, what its units seem to have chosen. Unclear ones are left out. */
  inferChoices(turns: readonly M[], space: Space): Choice[][];
  /** A guess at the seat's result, from -1 for a loss to 1 for a win. */
  prospects(message: M): number;
  featsOf(game: Match<M> | Replay<M>, seat: number): Feats;
}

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
