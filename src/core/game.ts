import type { Sdk } from "./bot.js";
import type { Film } from "./film.js";
import type { RecordedMove } from "./forecast.js";
import type { Sets } from "./learning.js";
import type { Match, MatchOptions } from "./match.js";
import type { Message, Protocol } from "./protocol.js";
import type { Replay } from "./replay.js";
import type { Environment } from "./task.js";

/** Everything that shared code knows of a game. */
export interface Game<M extends Message = Message> {
  /** Replays and packed bots carry it. */
  readonly name: string;
  readonly title: string;
  /** What `unitCount` counts, in the plural. */
  readonly units: string;
  /** With its dot. */
  readonly replayExtension: string;
  readonly protocol: Protocol<M>;
  /** Whether the official engine takes a bot's stderr for part of its reply. */
  readonly readsStderr: boolean;
  /** Whether the official engine stops a bot's process between its turns. */
  readonly pausesBots: boolean;
  /** 2 by default. */
  readonly fewestSeats?: number;
  /** What the game's bots have as their `sdk`. */
  sdk(): Promise<Sdk>;
  /** Throws an `InputError` for a seat count, size or map that the game cannot play. */
  createMatch(options: MatchOptions): Match<M>;
  /** The orders in a turn's reply, one to a string, in wire syntax and a fixed order, for comparing. */
  ordersIn(lines: readonly string[]): string[];
  /** The part of such an order that names its unit. `rerun` sets two orders for one unit side by side. */
  unitOrdered?(order: string): string;
  /** Where such orders send each unit of the player whose SDK `Turn` this is. Without it, `fit` refuses the game. */
  movesIn?(turn: unknown, orders: readonly string[]): RecordedMove[];
  /** A cheap look at parsed JSON: is this meant to be one of this game's replays? */
  recognises(document: unknown): boolean;
  /** Throws an `InputError` that names the field at fault. `text` is the JSON, for numbers that parsing rounds. */
  openReplay(document: unknown, text?: string): Replay<M>;
  /** What the painter draws, from a replay that `openReplay` made. Without both there is no viewer. */
  film?(replay: Replay<M>): Film;
  /** A module for the browser, which exports a `PainterFactory` as `createPainter`. */
  readonly painter?: URL;
  /** A module that exports `runEngine(game, args)`. Without it, `engine` refuses the game. */
  readonly engine?: URL;
  /** A folder with `template.json`, `base/` and `kernel/`. Without it, `new` refuses the game. */
  readonly template?: URL;
  /** Without it, `learn` has only the default task and the author's. */
  sets?(): Promise<Sets>;
  /** Without it, `createEnv` and `learn` refuse the game. */
  environment?(): Promise<Environment>;
}

/** Short names for games' modules. Each is loaded only when asked for. */
export type GameRegistry = Readonly<Record<string, () => Promise<{ readonly default: Game }>>>;
