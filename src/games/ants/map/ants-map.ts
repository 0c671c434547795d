import type { AntsTorus } from "./torus.js";

export const MIN_PLAYERS = 2;
export const MAX_PLAYERS = 10;
/** The contest's maps have at most 8. */
export const MAX_HILLS_EACH = 32;

export interface Placement {
  readonly square: number;
  readonly owner: number;
}

/** A starting position. */
export interface AntsMap {
  /** Where the map came from, for messages. */
  readonly source: string;
  readonly torus: AntsTorus;
  readonly playerCount: number;
  /** 1 for each square of water. */
  readonly water: Uint8Array;
  readonly hills: readonly Placement[];
  readonly ants: readonly Placement[];
  readonly food: readonly number[];
}

export function squaresOf(pieces: readonly Placement[], owner: number): number[] {
  return pieces
    .filter((piece: Placement): boolean => piece.owner === owner)
    .map((piece: Placement): number => piece.square);
}

/** A normal game ignores the ants and food that a map file shows. */
export function normalStart(map: AntsMap): AntsMap {
  return { ...map, ants: map.hills, food: [] };
}

export function scenarioStart(map: AntsMap): AntsMap {
  return map.ants.length > 0 ? map : { ...map, ants: map.hills };
}
