import type { Match } from "./match.js";
import type { Message } from "./protocol.js";
import type { Recipe } from "./recipe.js";
import type { Replay } from "./replay.js";

/** What a model's or a dataset's numbers mean. */
export interface Signature {
  readonly features: { readonly name: string; readonly width: number };
  readonly actions: { readonly name: string; readonly count: number };
}

/** What units choose between, and how much they are shown. */
export interface Space {
  /** One of the game's action spaces, by name. */
  readonly actions: string;
  /** The length of each list in the features. */
  readonly listLength: number;
}

/** What one unit did in one turn. */
export interface Choice {
  readonly unit: number;
  readonly action: number;
  /** The chance with which the action was drawn. */
  readonly probability: number;
}

/** Takes one turn's choices in the named action space. */
export type ChoiceSink = (actions: string, choices: readonly Choice[]) => void;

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
