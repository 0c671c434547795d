import { InputError } from "../../../core/errors.js";
import type { Size } from "../../../core/match.js";
import { MersenneTwister } from "../../../core/mersenne-twister.js";
import { drawWhole } from "./draws.js";

export const MIN_SIDE = 16;
export const MAX_SIDE = 4096;

/** Half heights, repeated to weight them. */
const SCALES: readonly number[] = [
  80, 80, 88, 88, 96, 96, 96, 104, 104, 104, 104, 112, 112, 112, 120, 120, 128, 128,
];

export function sizeFromSeed(seed: number): Size {
  const scale = SCALES[drawWhole(new MersenneTwister(seed), 0, SCALES.length - 1)];
  return { width: 3 * scale, height: 2 * scale };
}

export function checkSize({ width, height }: Size): void {
  const fits = (side: number): boolean => Number.isInteger(side) && side >= MIN_SIDE && side <= MAX_SIDE;
  if (fits(width) && fits(height)) return;
  throw new InputError(
    `the size ${width}x${height} is out of range: each side of a Halite II map is from ${MIN_SIDE} to ${MAX_SIDE}`,
  );
}
