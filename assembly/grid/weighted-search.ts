import { fillBytes } from "../shared/memory";
import { bytesOut, firstList, realsIn, realsOut, startsIn, wordsOut } from "./buffers";
import { emptyHeap, heapSize, lowestKey, pop, push } from "./heap";
import { columnOf, EAST, mapArea, mapWidth, NORTH, SOUTH, WEST } from "./torus";

function spread(from: i32, to: i32, stepBack: i32, limit: f64): void {
  const total = realsOut[from] + realsIn[to];
  if (total >= realsOut[to] || total > limit) return;
  realsOut[to] = total;
  wordsOut[to] = wordsOut[from];
  bytesOut[to] = <u8>stepBack;
  push(total, to);
}

/**
 * From the sources in `firstList` and `startsIn` and the costs in `realsIn` to totals in `realsOut`,
 * origins in `wordsOut` and steps in `bytesOut`.
 */
export function weightedSearch(sourceCount: i32, limit: f64): void {
  const width = mapWidth;
  const area = mapArea;
  const totals = realsOut;
  for (let square = 0; square < area; square++) totals[square] = f64.POSITIVE_INFINITY;
  fillBytes<i32>(wordsOut, area, 0xff);
  fillBytes<u8>(bytesOut, area, 0);
  emptyHeap();

  for (let source = 0; source < sourceCount; source++) {
    const square = firstList[source];
    const start = startsIn[source];
    if (start >= totals[square] || start > limit) continue;
    totals[square] = start;
    wordsOut[square] = source;
    push(start, square);
  }
  while (heapSize > 0) {
    const total = lowestKey();
    const square = pop();
    if (total > totals[square]) continue;
    const x = columnOf(square);
    inline.always(spread(square, square < width ? square - width + area : square - width, SOUTH, limit));
    inline.always(spread(square, x === width - 1 ? square - x : square + 1, WEST, limit));
    inline.always(spread(square, square + width >= area ? x : square + width, NORTH, limit));
    inline.always(spread(square, x === 0 ? square + width - 1 : square - 1, EAST, limit));
  }
}
