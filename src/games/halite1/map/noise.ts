import type { Size } from "../../../core/match.js";
import type { MersenneTwister } from "../../../core/mersenne-twister.js";
import { EAST, NORTH, SOUTH, WEST } from "../../../grid/torus.js";
import { destinationTable } from "../board.js";

const MAX_PARTS = 4;
const OWN_SHARE_AMONG_SIBLINGS = 0.75;

interface Region extends Size {
  readonly left: number;
  readonly top: number;
}

/** Row-major values, each the product of the random weights of the nested regions around it. */
export function drawNoise(size: Size, twister: MersenneTwister): Float64Array {
  const values = new Float64Array(size.width * size.height).fill(1);

  const scale = (region: Region, weight: number): void => {
    for (let y = region.top; y < region.top + region.height; y++) {
      for (let x = region.left; x < region.left + region.width; x++) values[y * size.width + x] *= weight;
    }
  };
  /** Applies the weights of everything inside the region, and gives its own. */
  const weigh = (region: Region): number => {
    const unit = twister.unit();
    if (region.width > 1 || region.height > 1) {
      const { children, grid } = divide(region);
      const weights = blur(Float64Array.from(children, weigh), grid, OWN_SHARE_AMONG_SIBLINGS);
      for (const [index, child] of children.entries()) scale(child, weights[index]);
    }
    // The power 1.5, in a form that every maths library rounds alike.
    return unit * Math.sqrt(unit);
  };

  const whole = { left: 0, top: 0, ...size };
  scale(whole, weigh(whole));
  return values;
}

function divide({ left, top, width, height }: Region): { children: Region[]; grid: Size } {
  const columns = cut(left, width);
  const rows = cut(top, height);
  const children: Region[] = [];
  for (const row of rows) {
    for (const column of columns) {
      children.push({ left: column.start, top: row.start, width: column.length, height: row.length });
    }
  }
  return { children, grid: { width: columns.length, height: rows.length } };
}

interface Part {
  readonly start: number;
  readonly length: number;
}

function cut(start: number, length: number): Part[] {
  const shortest = Math.floor(length / MAX_PARTS);
  const longerCount = length % MAX_PARTS;
  return Array.from(
    { length: Math.min(length, MAX_PARTS) },
    (_: unknown, part: number): Part => ({
      start: start + part * shortest + Math.min(part, longerCount),
      length: shortest + (part < longerCount ? 1 : 0),
    }),
  );
}

/** Mixes each value with its four neighbours on a torus. The order of the sum decides its rounding. */
export function blur(values: Float64Array, size: Size, ownShare: number, passes: number = 1): Float64Array {
  const destinations = destinationTable(size);
  let current = values;
  for (let pass = 0; pass < passes; pass++) {
    const previous = current;
    const shareOf = (square: number, direction: number): number =>
      (previous[destinations[square * 5 + direction]] * (1 - ownShare)) / 4;
    current = previous.map(
      (value: number, square: number): number =>
        value * ownShare +
        shareOf(square, NORTH) +
        shareOf(square, SOUTH) +
        shareOf(square, WEST) +
        shareOf(square, EAST),
    );
  }
  return current;
}
