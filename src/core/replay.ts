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
}
