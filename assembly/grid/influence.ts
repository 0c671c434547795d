import { copy, loadVector, reserve, storeVector } from "../shared/memory";
import { bytesIn, realsIn, realsOut, wordsOut } from "./buffers";
import { MAX_AREA, mapArea, mapWidth, wrapOnce } from "./torus";

const scratchSums: StaticArray<f64> = reserve<f64>(MAX_AREA);

function sumNeighbours(values: StaticArray<f64>, sums: StaticArray<f64>): void {
  const width = mapWidth;
  const area = mapArea;
  const last = width - 1;
  for (let row = 0; row < area; row += width) {
    const above = wrapOnce(row - width, area);
    const below = wrapOnce(row + width, area);
    if (ASC_FEATURE_SIMD) {
      for (let x = 1; x < last; x += 2) {
        const upright = f64x2.add(loadVector<f64>(values, above + x), loadVector<f64>(values, below + x));
        const level = f64x2.add(loadVector<f64>(values, row + x + 1), loadVector<f64>(values, row + x - 1));
        storeVector<f64>(sums, row + x, f64x2.add(upright, level));
      }
    } else {
      let west = values[row];
      let here = values[row + min(1, last)];
      for (let x = 1; x < last; x++) {
        const east = values[row + x + 1];
        sums[row + x] = values[above + x] + values[below + x] + (east + west);
        west = here;
        here = east;
      }
    }
    sums[row] = values[above] + values[below] + (values[row + min(1, last)] + values[row + last]);
    sums[row + last] =
      values[above + last] + values[below + last] + (values[row] + values[row + max(last - 1, 0)]);
  }
}

export function neighbourSums(): void {
  sumNeighbours(realsIn, realsOut);
}

/** From the values in `realsIn` and the obstacles in `bytesIn` to `realsOut`. */
export function influence(share: f64, rounds: i32): void {
  const area = mapArea;
  const own = realsIn;
  const field = realsOut;
  const sums = scratchSums;
  const obstacles = wordsOut;
  let obstacleCount = 0;
  for (let square = 0; square < area; square++) {
    obstacles[obstacleCount] = square;
    obstacleCount += <i32>(bytesIn[square] !== 0);
  }
  copy<f64>(field, 0, own, 0, area);
  for (let round = 0; ; round++) {
    for (let index = 0; index < obstacleCount; index++) field[obstacles[index]] = 0;
    if (round === rounds) return;
    sumNeighbours(field, sums);
    if (ASC_FEATURE_SIMD) {
      const shares = f64x2.splat(share);
      for (let square = 0; square < area; square += 2) {
        const gained = f64x2.mul(shares, loadVector<f64>(sums, square));
        storeVector<f64>(field, square, f64x2.add(loadVector<f64>(own, square), gained));
      }
    } else {
      for (let square = 0; square < area; square++) field[square] = own[square] + share * sums[square];
    }
  }
}
