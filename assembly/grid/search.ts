import { bytesOut, firstList, lengthsOut, secondList } from "./buffers";
import { cells, grow, OBSTACLE, ONE_STEP, rewind, seed, startFlood, UNREACHED } from "./flood";
import { NONE, NORTH, neighbour, WEST } from "./torus";

/** From the sources in `firstList` to `cells`. */
export function search(sourceCount: i32, limit: i32, until: i32, isOpen: bool): void {
  startFlood(isOpen);
  for (let source = 0; source < sourceCount; source++) seed(firstList[source], source);
  while ((until === NONE || cells[until] === UNREACHED) && grow(limit));
}

/** From the starts in `firstList` and the goals in `secondList` to `lengthsOut` and `bytesOut`. */
export function routes(count: i32, limit: i32, isOpen: bool): void {
  startFlood(isOpen);
  for (let walk = 0; walk < count; walk++) {
    if (walk === 0 || secondList[walk] !== secondList[walk - 1]) {
      if (walk > 0) rewind();
      seed(secondList[walk], 0);
    }
    const start = firstList[walk];
    while (cells[start] === UNREACHED && grow(limit));
    const cell = cells[start];
    lengthsOut[walk] = cell === UNREACHED || cell === OBSTACLE ? NONE : cell >>> 16;
    bytesOut[walk] = 0;
    if (lengthsOut[walk] <= 0) continue;
    for (let step = NORTH; step <= WEST; step++) {
      if (cells[neighbour(start, step)] === cell - ONE_STEP) bytesOut[walk] |= 1 << (<u8>step);
    }
  }
}
