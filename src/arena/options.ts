// What callers of the arena may ask for. The command line's flags have the same names.

import { randomInt } from "node:crypto";
import * as v from "valibot";
import { InputError } from "../core/errors.js";
import type { Game } from "../core/game.js";
import type { Size } from "../core/match.js";
import { BACKENDS, type Backend } from "../core/tools.js";
import { checkShape } from "../io/check-shape.js";
import { readText } from "../io/files.js";
import { loadGame } from "../loader/games.js";
import { moduleOf } from "../loader/own-games.js";
import type { Start } from "../match/play-seats.js";
import { startMatch } from "../match/play-seats.js";
import { readReplayBytes } from "../replay/replay-file.js";
import type { Conditions, RecordedStart } from "./pool/job.js";
import { startOf } from "./pool/recorded-start.js";

export interface GameOptions {
  readonly game: string;
  /** Random by default. */
  readonly seed?: number;
  /** Drawn from the seed by default. */
  readonly size?: Size;
  /** A map file, for a game that has them. */
  readonly map?: string;
  /** `wasm` by default. */
  readonly backend?: Backend;
  /** On by default. */
  readonly timeLimits?: boolean;
  /** The limit on each turn in milliseconds, in place of the official one. */
  readonly turnTime?: number;
  /** Ends each game after this turn at the latest. */
  readonly maxTurns?: number;
  /** A replay whose recorded orders are played before `turn`. The bots go on from there. */
  readonly from?: string;
  readonly turn?: number;
  /** Lets an output replace a file of another kind, though never an input. */
  readonly force?: boolean;
  readonly signal?: AbortSignal;
}

export interface PoolOptions {
  /** Games at once. One for each core by default. */
  readonly workers?: number;
  /** The address of a Redis server whose workers play the games. */
  readonly queue?: string | URL;
  /** Told whatever the commands say on stderr. */
  readonly notify?: (text: string) => void;
}

export interface Progress {
  /** Games of the part of the run that is under way. */
  readonly done: number;
  readonly total: number;
  /** A few words on the standings so far. */
  readonly status: string;
}

/** What every run of the arena takes. Its `signal` stops the run, with every finished game saved. */
export interface RunOptions extends GameOptions, PoolOptions {
  /** Where games are saved and resumed from. A file in `results/` by default. */
  readonly results?: string;
  readonly onProgress?: (progress: Progress) => void;
}

export const MAX_SEED: number = 2 ** 32 - 1;
export const MAX_GAMES = 1_000_000;
export const MAX_PLAYERS = 100;
export const MAX_WORKERS = 1024;
const MIN_TURN_TIME_MS = 10;
const MAX_TURN_TIME_MS = 3_600_000;
export const MAX_TURNS = 1_000_000;
const MAX_MAP_BYTES: number = 2 ** 20;

export const BOTS: v.GenericSchema = v.array(v.string());

export const GAME_OPTIONS: v.ObjectEntries = {
  seed: count(0, MAX_SEED),
  size: v.object({ width: count(0, MAX_SEED), height: count(0, MAX_SEED) }),
  map: v.string(),
  backend: v.picklist(BACKENDS),
  timeLimits: v.boolean(),
  turnTime: count(MIN_TURN_TIME_MS, MAX_TURN_TIME_MS),
  maxTurns: count(1, MAX_TURNS),
  from: v.string(),
  turn: count(1, MAX_TURNS),
  force: v.boolean(),
  signal: v.instance(AbortSignal),
};

export const RUN_OPTIONS: v.ObjectEntries = {
  ...GAME_OPTIONS,
  workers: count(1, MAX_WORKERS),
  queue: v.union([v.string(), v.instance(URL)]),
  notify: v.function(),
  results: v.string(),
  onProgress: v.function(),
};

/** Scripts have no type checker to rely on, and a misspelt option would silently play other games. */
export function checkOptions(options: unknown, required: v.ObjectEntries, optional: v.ObjectEntries): void {
  const entries = { game: v.string(), ...required, ...v.partial(v.object(optional)).entries };
  checkShape(v.object(entries, "expected one object of options, with the game and the bots in it"), options);
  const unknown = Object.keys(options as object).find(
    (name: string): boolean => !Object.hasOwn(entries, name),
  );
  if (unknown === undefined) return;
  throw new InputError(`there is no option "${unknown}" (choose from ${Object.keys(entries).join(", ")})`);
}

/** Never 0, which the official engines take for "no seed". */
export function randomSeed(): number {
  return randomInt(1, MAX_SEED);
}

/** A game, and what all of a command's games have in common. */
export interface Venue {
  readonly game: Game;
  readonly conditions: Conditions;
  readonly start?: Start;
}

export async function venueOf(options: GameOptions): Promise<Venue> {
  const { size, map: path, backend = "wasm", timeLimits = true, turnTime: turnTimeMs, maxTurns } = options;
  if (size !== undefined && path !== undefined) throw new InputError("--map: cannot be used with --size");
  const game = await loadGame(options.game);
  const map = path === undefined ? undefined : { path, text: readText(path, MAX_MAP_BYTES) };
  const from = recordedStartOf(options);
  const conditions = {
    game: game.name,
    gameModule: moduleOf(game),
    size,
    map,
    backend,
    timeLimits,
    turnTimeMs,
    maxTurns,
    from,
  };
  return { game, conditions, start: await startOf(game, conditions) };
}

function recordedStartOf({ from: path, turn, size, map, maxTurns }: GameOptions): RecordedStart | undefined {
  if (path === undefined && turn === undefined) return undefined;
  if (path === undefined) throw new InputError("--turn: add --from, with the replay to go on from");
  if (turn === undefined)
    throw new InputError("--from: add --turn, the first turn in which the bots' orders count");
  if (size ?? map) throw new InputError("--from: the replay has its own map, so leave out --size and --map");
  if (maxTurns !== undefined && maxTurns < turn) {
    throw new InputError(`--max-turns: counts from the start of the game, so it must be at least ${turn}`);
  }
  return { path, base64: readReplayBytes(path).toString("base64"), turn };
}

/** Refuses a seat count, size or map that the game cannot play, before anything is started or written. */
export function checkSeats({ game, conditions, start }: Venue, seats: number): void {
  startMatch(game, Array(seats).fill("bot"), { ...conditions, start, seed: 1, record: false });
}

export function count(min: number, max: number): v.GenericSchema<number> {
  const message = `expected a whole number from ${min} to ${max}`;
  return v.pipe(v.number(message), v.integer(message), v.minValue(min, message), v.maxValue(max, message));
}

/** Both ends are left out. */
export function between(low: number, high: number): v.GenericSchema<number> {
  const message = `expected a number between ${low} and ${high}`;
  return v.pipe(v.number(message), v.gtValue(low, message), v.ltValue(high, message));
}
