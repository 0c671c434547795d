import type { Size } from "../../core/match.js";
import { MOVES, Torus } from "../../grid/torus.js";

export const NEUTRAL = 0;
export const MAX_PLAYERS = 6;
export const MAX_STRENGTH = 255;
/** Tables of moves hold this many entries for each square: still, north, east, south, west. */
export const STEPS = 5;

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
  // Allocating costs more than copying, so the two layers share a buffer.
  const both = new Uint8Array(2 * owners.length);
  both.set(owners);
  both.set(strengths, owners.length);
  return { owners: both.subarray(0, owners.length), strengths: both.subarray(owners.length) };
}

/** An ejected player's squares turn neutral and keep their strength. */
export function abandonSquares({ owners }: Frame, playerId: number): void {
  for (let square = 0; square < owners.length; square++) {
    if (owners[square] === playerId) owners[square] = NEUTRAL;
  }
}

export function foldBytes(layer: Uint8Array): number {
  return layer.reduce((hash: number, byte: number): number => (Math.imul(hash, 31) + byte) | 0, 0);
}

export function turnLimit({ width, height }: Size): number {
  return Math.floor(Math.sqrt(width * height) * 10);
}

/** A table of moves: where each direction leads. The wire numbers directions as the grid does. */
export function destinationTable(size: Size): Int32Array {
  const torus = new Torus(size);
  const table = new Int32Array(torus.area * STEPS);
  for (let square = 0; square < torus.area; square++) {
    table[square * STEPS] = square;
    for (const step of MOVES) table[square * STEPS + step] = torus.neighbour(square, step);
  }
  return table;
}
