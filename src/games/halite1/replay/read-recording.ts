import * as v from "valibot";
import { InputError } from "../../../core/errors.js";
import type { Size } from "../../../core/match.js";
import { MAX_SIDE } from "../../../grid/torus.js";
import { checkShape } from "../../../io/check-shape.js";
import { type Frame, MAX_PLAYERS } from "../board.js";
import { REPLAY_VERSION, type Recording } from "./recording.js";

const MAX_BYTE = 255;

const count: v.GenericSchema<number> = v.pipe(v.number(), v.integer(), v.minValue(1));

interface Outline {
  readonly width?: number;
  readonly height?: number;
  readonly num_players?: number;
  readonly num_frames?: number;
  readonly max_turns?: number;
  readonly player_names?: string[];
  readonly productions: unknown[];
  readonly frames: unknown[];
  readonly moves: unknown[];
}

const side: v.GenericSchema<number> = v.pipe(count, v.maxValue(MAX_SIDE));
const playerCount: v.GenericSchema<number> = v.pipe(count, v.maxValue(MAX_PLAYERS));

/** `v.array` would read every item, and those of a large file are parsed as they are read. */
const list: v.GenericSchema<unknown[]> = v.custom<unknown[]>(Array.isArray, "is not a list");

/** The grids run to millions of cells, so they are checked as they are copied. */
const outline: v.GenericSchema<Outline> = v.object({
  version: v.optional(
    v.pipe(count, v.maxValue(REPLAY_VERSION, `is newer than ${REPLAY_VERSION}, the last one known`)),
  ),
  width: v.optional(side),
  height: v.optional(side),
  num_players: v.optional(playerCount),
  num_frames: v.optional(count),
  max_turns: v.optional(count),
  player_names: v.optional(v.pipe(v.array(v.string()), v.nonEmpty(), v.maxLength(MAX_PLAYERS))),
  productions: list,
  frames: v.pipe(list, v.nonEmpty()),
  moves: list,
});

export function looksLikeRecording(document: unknown): boolean {
  return typeof document === "object" && document !== null && "productions" in document;
}

/** Needs only the three grids. Throws an `InputError` that names the field at fault. */
export function readRecording(document: unknown): Recording {
  const file = checkShape(outline, document);
  const { width = Object(file.productions[0]).length, height = file.productions.length } = file;
  const size = checkShape(v.object({ width: side, height: side }), { width, height });
  const players = file.num_players ?? file.player_names?.length ?? highestOwnerIn(file.frames[0], size);
  const names = file.player_names ?? Array.from({ length: players }, (_, seat) => `player ${seat + 1}`);
  const { num_frames: frameCount = file.frames.length } = file;
  return {
    terrain: { ...size, productions: readLayer(file.productions, size, "productions") },
    names: listOf(names, players, "player_names") as string[],
    maxTurns: file.max_turns,
    frames: listOf(file.frames, frameCount, "frames").map(
      (grid: unknown, index: number): Frame => readFrame(grid, size, players, `frames[${index}]`),
    ),
    moves: listOf(file.moves, frameCount - 1, "moves").map(
      (grid: unknown, index: number): Uint8Array => readLayer(grid, size, `moves[${index}]`),
    ),
  };
}

function highestOwnerIn(start: unknown, size: Size): number {
  return Math.max(1, ...new Set(readFrame(start, size, MAX_PLAYERS, "frames[0]").owners));
}

function listOf(items: unknown, length: number, path: string): unknown[] {
  if (!Array.isArray(items)) throw new InputError(`${path}: is not a list`);
  if (items.length !== length) throw new InputError(`${path}: has ${items.length} entries, not ${length}`);
  return items;
}

/** Gives each cell to `take`, which says whether it is what `expected` describes. */
function readCells(
  rows: readonly unknown[][],
  path: string,
  expected: string,
  take: (cell: unknown, square: number) => boolean,
): void {
  for (const [y, row] of rows.entries()) {
    for (let x = 0; x < row.length; x++) {
      if (!take(row[x], y * row.length + x)) throw new InputError(`${path}[${y}][${x}]: is not ${expected}`);
    }
  }
}

function rowsOf(grid: unknown, { width, height }: Size, path: string): unknown[][] {
  return listOf(grid, height, path).map((row: unknown, y: number): unknown[] =>
    listOf(row, width, `${path}[${y}]`),
  );
}

function isUpTo(value: unknown, most: number): value is number {
  return typeof value === "number" && Number.isInteger(value) && value >= 0 && value <= most;
}

function readLayer(grid: unknown, size: Size, path: string): Uint8Array {
  const rows = rowsOf(grid, size, path);
  const layer = new Uint8Array(size.width * size.height);
  readCells(rows, path, `a whole number from 0 to ${MAX_BYTE}`, (cell: unknown, square: number): boolean => {
    if (!isUpTo(cell, MAX_BYTE)) return false;
    layer[square] = cell;
    return true;
  });
  return layer;
}

function readFrame(grid: unknown, size: Size, players: number, path: string): Frame {
  const rows = rowsOf(grid, size, path);
  const owners = new Uint8Array(size.width * size.height);
  const strengths = new Uint8Array(owners.length);
  const expected = `a pair of an owner (0 to ${players}) and a strength (0 to ${MAX_BYTE})`;
  readCells(rows, path, expected, (cell: unknown, square: number): boolean => {
    if (!Array.isArray(cell) || cell.length !== 2) return false;
    if (!isUpTo(cell[0], players) || !isUpTo(cell[1], MAX_BYTE)) return false;
    owners[square] = cell[0];
    strengths[square] = cell[1];
    return true;
  });
  return { owners, strengths };
}
