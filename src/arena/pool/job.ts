import type { Clocks, MatchOptions } from "../../core/match.js";
import type { ParameterTable } from "../../core/parameters.js";
import type { Backend } from "../../core/tools.js";
import type { Lesson } from "../../dataset/lesson.js";
import type { BotSource, BundledSource, ModuleSource } from "../../loader/bot-source.js";
import type { Footprint } from "../../loader/footprint.js";
import type { GameModule } from "../../loader/own-games.js";
import type { Course, Duel } from "../losses/course.js";

/** For the heap of a game's process or of a module's own, and as much again for its buffers. */
export const MEMORY_LIMIT_MIB = 1024;

/** What all the games of a run have in common. */
export interface Conditions extends Pick<MatchOptions, "size" | "map">, Clocks {
  readonly game: string;
  /** For a game that is not bundled. */
  readonly gameModule?: GameModule;
  readonly backend: Backend;
  readonly timeLimits: boolean;
  readonly from?: RecordedStart;
}

/** A replay that games go on from, as data that a queue can carry. */
export interface RecordedStart {
  readonly path: string;
  readonly base64: string;
  readonly turn: number;
}

/** Ask for the replay of any game, or only of one in which this seat ends behind that one. */
export type ReplayWish = "always" | { readonly loser: number; readonly winner: number };

/** One game as plain data. */
export interface Job<Bot = BotSource> extends Conditions {
  readonly seed: number;
  /** In seat order. */
  readonly bots: readonly Bot[];
  readonly replay?: ReplayWish;
  /** Asks for the course of the game between these two seats. */
  readonly course?: Duel;
  /** Asks for rows to learn from. */
  readonly lesson?: Lesson;
  /** Leaves the game unfinished after this turn; 0 is the set-up exchange. */
  readonly lastTurn?: number;
}

export interface SeatOutcome {
  /** The game's own rank. */
  readonly rank: number;
  readonly ejected: string | null;
  /** The end of an ejected bot's stderr or log. */
  readonly stderrTail: string | null;
  readonly warning: string | null;
  readonly turns: number;
  readonly meanMs: number;
  readonly maxMs: number;
}

export interface Outcome {
  readonly turns: number;
  /** A hash of every reply, which tells whether two games were the same game. */
  readonly orders: string;
  readonly seats: readonly SeatOutcome[];
  readonly course?: Course;
}

export interface Played {
  readonly outcome: Outcome;
  readonly replay?: Uint8Array;
  /** What the job's `lesson` asked for, packed as in a shard. */
  readonly rows?: Uint8Array;
  /** For each seat, what its module touched outside its own code. Null for a command or a bundled bot. */
  readonly footprints?: readonly (Footprint | null)[];
}

export interface Inquiry {
  readonly game: string;
  readonly bot: BundledSource | ModuleSource;
}

/** The declared parameters with the source's own values, or why the module did not load. */
export type Inspection = { readonly parameters: ParameterTable } | { readonly failure: string };

/** Somewhere to play games: this machine's cores, or a queue's workers. */
export interface Pool {
  /** How many games it can use at once just now. */
  readonly capacity: number;
  /** The resident memory of the processes that it keeps on this machine. */
  readonly residentBytes: number;
  /** Rejects for bad input or a backend mismatch, never for a bot's behaviour. */
  play(job: Job): Promise<Played>;
  /** Abandons the games under way. */
  close(): Promise<void>;
}
