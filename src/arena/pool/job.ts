import type { Clocks, MatchOptions, Standing } from "../../core/match.js";
import type { ParameterTable } from "../../core/parameters.js";
import type { Backend } from "../../core/tools.js";
import type { Lesson } from "../../dataset/lesson.js";
import type { BotSource, BundledSource, ModuleSource } from "../../loader/bot-source.js";
import type { Footprint } from "../../loader/footprint.js";
import type { GameModule } from "../../loader/own-games.js";
import type { Course, Duel } from "../losses/course.js";
import type { Template } from "../referee/command.js";
import { placesOf } from "../statistics/placings.js";

/** For the heap of a game's process or of a module's own, and as much again for its buffers. */
export const MEMORY_LIMIT_MIB = 1024;
/** Every result is stored, so the text in it is kept short. */
export const KEPT_CHARACTERS = 500;

/** What all the games of a run have in common. */
export interface Conditions extends Pick<MatchOptions, "size" | "map">, Clocks {
  readonly game: string;
  /** For a game that is not bundled. */
  readonly gameModule?: GameModule;
  readonly backend: Backend;
  readonly timeLimits: boolean;
  readonly from?: RecordedStart;
  /** It plays the games, and `game` is only its name. */
  readonly referee?: Referee;
}

/** A referee file as plain data. Its paths start from the current folder, so that a worker can have its own copy. */
export interface Referee {
  readonly path: string;
  readonly name: string;
  readonly players: { readonly min: number; readonly max: number };
  readonly command: Template;
  /** Where the command runs. */
  readonly folder: string;
  readonly maxSeed: number;
  readonly timeoutSeconds: number;
  readonly replayEnding: string;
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
  /** From an outside referee that gives scores, or a game that has `rules`. */
  readonly score?: number;
  /** In any other game, the ships, squares or ants that it had at the end. */
  readonly units?: number;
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
  /** What an outside referee did in place of giving a result. The outcome then has no seats. */
  readonly fault?: string;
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

export function isWanted(
  wish: ReplayWish | undefined,
  players: readonly Pick<Standing, "rank" | "ejected">[],
): boolean {
  if (typeof wish !== "object") return wish === "always";
  const places = placesOf(players);
  return places[wish.loser] > places[wish.winner];
}
