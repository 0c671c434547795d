import type { Size } from "../../core/match.js";
import type { Obstacles } from "../kernels.js";
import { MAX_AREA } from "../torus.js";

const own: Float64Array = new Float64Array(MAX_AREA);
const scratchSums: Float64Array = new Float64Array(MAX_AREA);

function sumNeighbours({ width, height }: Size, values: Float64Array, sums: Float64Array): void {
  const area = width * height;
  for (let row = 0; row < area; row += width) {
    const above = row === 0 ? area - width : row - width;
    const below = row + width === area ? 0 : row + width;
    let west = values[row + width - 1];
    let here = values[row];
    for (let x = 0; x < width; x++) {
      const east = values[x + 1 === width ? row : row + x + 1];
      sums[row + x] = values[above + x] + values[below + x] + (east + west);
      west = here;
      here = east;
    }
  }
}

export function neighbourSums(size: Size, values: ArrayLike<number>): Float64Array {
  const sums = new Float64Array(values.length);
  own.set(values);
  sumNeighbours(size, own, sums);
  return sums;
}

export function influence(
  size: Size,
  values: ArrayLike<number>,
  blocked: Obstacles,
  share: number,
  rounds: number,
): Float64Array {
  const area = values.length;
  const obstacles: number[] = [];
  if (blocked !== null) {
    for (let square = 0; square < area; square++) if (blocked[square] !== 0) obstacles.push(square);
  }
  own.set(values);
  const field = own.slice(0, area);
  for (let round = 0; ; round++) {
    for (let index = 0; index < obstacles.length; index++) field[obstacles[index]] = 0;
    if (round === rounds) return field;
    sumNeighbours(size, field, scratchSums);
    for (let square = 0; square < area; square++) field[square] = own[square] + share * scratchSums[square];
  }
}
