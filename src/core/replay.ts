import type { Point } from "./annotations.js";
import type { Match, MatchOptions, Standing } from "./match.js";
import type { Message, Prompt } from "./protocol.js";

/** The first place where playing the recorded orders again departs from the record. */
export interface Difference {
  readonly turn: number;
  /** For example "ship 12 health". */
  readonly subject: string;
  readonly recorded: string;
  readonly computed: string;
  /** Given when the record itself suggests one, such as "the engine's older scoring, which ...". */
  readonly likelyCause?: string;
}

/** A departure that the rules leave to the engine's build, and that `verify` therefore forgives. */
export interface Accident {
  /** A few fixed words, such as "rounding" or "docking order". */
  readonly name: string;
  readonly firstTurn: number;
  /** In how many turns it shows. */
  readonly turns: number;
}

/** What one seat was sent in one turn of a recorded game, and what it did. */
export interface Exchange<M extends Message = Message> {
  /** 0 is the set-up exchange. */
  readonly turn: number;
  /** Valid until the iteration moves on. */
  readonly prompt: Prompt<M>;
  readonly timeLimitMs: number;
  readonly unitCount: number;
  /** The recorded orders in the form of `Game.ordersIn`. */
  readonly recordedOrders: readonly string[];
}

/** Something that happened in a recorded game. */
export interface GameEvent {
  /** The turn whose orders brought it about. */
  readonly turn: number;
  /** `spawn`, `death` and `ejection` mean the same in every game. Each game's manual lists its others. */
  readonly kind: string;
  /** Whose unit or deed it is, by the game's own player number. */
  readonly player: number | null;
  /** The unit's id, where units have one. */
  readonly unit?: number;
  readonly at?: Point;
  /** For a death or an ejection: one of a few fixed words, such as `shot` or `own collision`. */
  readonly cause?: string;
}

export interface ResumeOptions extends Omit<MatchOptions, "size" | "map"> {
  /** The first turn in which the answers count, from 1 to the last that was played. */
  readonly turn: number;
}

export interface Replay<M extends Message = Message> {
  /** In seat order. */
  readonly players: readonly { readonly id: number; readonly name: string }[];
  readonly turnCount: number;
  /** Null if the game follows the rules. */
  verify(): Difference | null;
  /** What `verify` forgave, up to any difference. Absent from a game that every build plays alike. */
  accidents?(): readonly Accident[];
  /** The set-up exchange and then every turn in which the seat was asked. */
  exchanges(seat: number): Iterable<Exchange<M>>;
  /** In seat order. */
  standings(): Standing[];
  /** In the order of the turns. */
  events(): Iterable<GameEvent>;
  /**
   * The same game from its set-up exchange. Before `turn` it prompts as recorded, ignores the answers and
   * plays the recorded orders. `seed` decides whatever chance is left after that.
   */
  resume(options: ResumeOptions): Match<M>;
}
