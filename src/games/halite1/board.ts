import type { Size } from "../../core/match.js";

export const NEUTRAL = 0;
export const MAX_PLAYERS = 6;
export const MAX_STRENGTH = 255;

/** Directions as the wire and the replay number them. */
export const STILL = 0;
export const NORTH = 1;
export const EAST = 2;
export const SOUTH = 3;
export const WEST = 4;

/** What never changes in a game. Like every layer of the board, `productions` is row-major. */
export interface Terrain extends Size {
  readonly productions: Uint8Array;
}

/** The board between two turns. */
export interface Frame {
  readonly owners: Uint8Array;
  readonly strengths: Uint8Array;
}

export interface GameMap extends Terrain, Frame {}

export function copyFrame({ owners, strengths }: Frame): Frame {
  return { owners: owners.slice(), strengths: strengths.slice() };
}

export function turnLimit({ width, height }: Size): number {
  return Math.floor(Math.sqrt(width * height) * 10);
}

/** For each square and then each direction from `STILL` to `WEST`, the square that it leads to. */
export function destinationTable({ width, height }: Size): Int32Array {
  const area = width * height;
  const table = new Int32Array(area * 5);
  for (let square = 0; square < area; square++) {
    const x = square % width;
    table[square * 5 + STILL] = square;
    table[square * 5 + NORTH] = (square + area - width) % area;
    table[square * 5 + EAST] = square - x + ((x + 1) % width);
    table[square * 5 + SOUTH] = (square + width) % area;
    table[square * 5 + WEST] = square - x + ((x + width - 1) % width);
  }
  return table;
}
