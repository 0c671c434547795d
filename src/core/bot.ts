import type { ParameterTable } from "./parameters.js";
import type { Message, Protocol } from "./protocol.js";
import type { GameDefinition } from "./rules.js";
import type { Tools } from "./tools.js";

/** What an author writes. */
export interface BotDefinition<Turn, Parameter extends string, Memory> {
  readonly name: string;
  readonly parameters?: ParameterTable<Parameter>;
  /** Runs once, in the start-up time. Orders given here are dropped. Its result is passed to every `play`. */
  setup?(turn: Turn): Memory;
  play(turn: Turn, memory: Memory): void;
  /**
   * Lets the warm-up run `setup` and `play` on made-up turns, so that the strategy itself is compiled
   * before turn 1. Only for a bot that keeps all of its state in its memory.
   */
  readonly rehearse?: boolean;
}

/** One bot's view of one game, between the wire and the strategy. */
export interface Player<M extends Message, Turn> {
  /** The official limit on the reply to the message last read. */
  readonly timeLimitMs: number;
  /** Takes in a set-up or turn message and starts with no orders. Runs none of the author's code. */
  read(message: M): Turn;
  /** Ends the turn: the lines of a legal reply with its orders, even if the strategy was cut off mid-call. */
  reply(): string[];
}

/** A game's half of a bot. */
export interface Sdk<M extends Message = Message, Turn = unknown> {
  readonly game: string;
  /** Of a game that is given by its rules, so that a test needs only the bot to play it. */
  readonly definition?: GameDefinition;
  readonly protocol: Protocol<M>;
  /** A seed that depends on the map and, if the message tells it, the seat. */
  seedFrom(setup: M): number;
  createPlayer(name: string, tools: Tools<string>): Player<M, Turn>;
  /** Made-up input, as wire text from a set-up message on, that warms the code this game will need. */
  rehearsalInput(setup: M): string;
  /** How often that game is played; once by default. */
  rehearsalCount?(setup: M): number;
  /** A strategy that visits the SDK's hot paths, rehearsed for bots that do not rehearse their own. */
  understudy(turn: Turn): void;
}

/** What a game's `defineBot` returns, and a bot module's default export. */
export interface Bot<M extends Message = Message, Turn = unknown>
  extends BotDefinition<Turn, string, unknown> {
  readonly sdk: Sdk<M, Turn>;
}
