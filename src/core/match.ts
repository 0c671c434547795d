import type { Message, Prompt } from "./protocol.js";
import type { Backend } from "./tools.js";

export interface Size {
  readonly width: number;
  readonly height: number;
}

/** Limits in place of the official ones. */
export interface Clocks {
  /** For each turn but the set-up. The match loop enforces it; a game whose protocol can tell the bots does. */
  readonly turnTimeMs?: number;
  /** Ends the game after this turn at the latest, ranked as at the game's own limit. */
  readonly maxTurns?: number;
}

export interface MatchOptions extends Clocks {
  /** One label for each seat. A game whose bots announce their names replaces them. */
  readonly names: readonly string[];
  /** An unsigned 32-bit integer. */
  readonly seed: number;
  readonly size?: Size;
  /** A map file. A game that has no such files refuses it. */
  readonly map?: { readonly path: string; readonly text: string };
  /** For rules that leave the choice of their kernels to the run. */
  readonly backend?: Backend;
  /** Keep what `encodeReplay` needs. */
  readonly record: boolean;
}

export interface Failure {
  readonly kind: "timeout" | "crash";
  /** For people: "no reply within 2000 ms". */
  readonly reason: string;
}

export interface Answer {
  /** The reply, split on line feeds only. After a failure, whatever had arrived. */
  readonly lines: readonly string[];
  readonly milliseconds: number;
  readonly failure: Failure | null;
}

export interface Standing {
  /** The game's own player number. */
  readonly id: number;
  readonly name: string;
  /** 1 is best. Players that draw share a rank. */
  readonly rank: number;
  readonly ejected: string | null;
  /** Only in a game that has `rules`, or an outside referee; null if that gives ranks. */
  readonly score?: number | null;
}

/** The rules of one game in progress. It does no I/O and reads no clock. Seats count from 0. */
export interface Match<M extends Message = Message> {
  /** The turn now being asked for; 0 is the set-up exchange. */
  readonly turn: number;
  readonly isOver: boolean;
  /** The official limit on the answers now being asked for. */
  readonly timeLimitMs: number;
  /** Whether the seat is asked this turn. A seat that is out stays out. */
  isPlaying(seat: number): boolean;
  /** What a playing seat is sent. Use it before the next `step`. */
  prompt(seat: number): Prompt<M>;
  /** Judges the answers (null for a seat that was not asked) and plays the turn. */
  step(answers: readonly (Answer | null)[]): void;
  /** The last message, if any, for a seat that has just gone out or whose game has just ended. */
  farewell(seat: number): Prompt<M> | null;
  /** The seat's ships, squares or ants. */
  unitCount(seat: number): number;
  /** In seat order, once the game is over. */
  standings(): Standing[];
  /** The official replay file of a finished, recorded game. */
  encodeReplay(): Promise<Uint8Array>;
}
