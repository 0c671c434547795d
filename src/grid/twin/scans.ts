import type { Size } from "../../core/match.js";
import { EAST, MAX_AREA, NORTH, SOUTH, WEST } from "../torus.js";

const ALL_STEPS = 0b11111;

const scratchMasks: Uint8Array = new Uint8Array(MAX_AREA);
const found: Int32Array = new Int32Array(MAX_AREA);

function fillMasks({ width, height }: Size, labels: Uint8Array, label: number): void {
  const area = width * height;
  for (let row = 0; row < area; row += width) {
    const above = row === 0 ? area - width : row - width;
    const below = row + width === area ? 0 : row + width;
    let west = +(labels[row + width - 1] === label);
    let here = +(labels[row] === label);
    for (let x = 0; x < width; x++) {
      const east = +(labels[x + 1 === width ? row : row + x + 1] === label);
      const north = +(labels[above + x] === label);
      const south = +(labels[below + x] === label);
      scratchMasks[row + x] = here | (north << NORTH) | (east << EAST) | (south << SOUTH) | (west << WEST);
      west = here;
      here = east;
    }
  }
}

export function neighbourMasks(size: Size, labels: Uint8Array, label: number): Uint8Array {
  fillMasks(size, labels, label);
  return scratchMasks.slice(0, labels.length);
}

export function borders(size: Size, labels: Uint8Array, label: number, isInside: boolean): Int32Array {
  fillMasks(size, labels, label);
  // Seen from inside, the squares that lack the label are the ones to look for.
  const flip = isInside ? ALL_STEPS : 0;
  let count = 0;
  for (let square = 0; square < labels.length; square++) {
    const mask = scratchMasks[square] ^ flip;
    if (mask !== 0 && (mask & 1) === 0) found[count++] = square;
  }
  return found.slice(0, count);
}
