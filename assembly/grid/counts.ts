import { fillBytes } from "../shared/memory";
import { board, firstList, outline, wordsOut } from "./buffers";
import { mapArea, mapHeight, mapWidth, rowOf, wrapOnce } from "./torus";

/** On a map of even height the farthest row is as far up as down, and must count once. */
function lowestRow(outlineLength: i32): i32 {
  return min(outlineLength - 1, mapHeight - outlineLength);
}

/** Marks where each row of each shape starts and ends, then adds the marks up along the rows of `wordsOut`. */
export function coverage(centreCount: i32, outlineLength: i32): void {
  const width = mapWidth;
  const height = mapHeight;
  const counts = wordsOut;
  const lowest = lowestRow(outlineLength);
  fillBytes<i32>(counts, mapArea, 0);
  for (let index = 0; index < centreCount; index++) {
    const y = rowOf(firstList[index]);
    const x = firstList[index] - y * width;
    for (let down = 1 - outlineLength; down <= lowest; down++) {
      const reach = outline[abs(down)];
      const row = inline.always(wrapOnce(y + down, height)) * width;
      const left = inline.always(wrapOnce(x - reach, width));
      const end = left + min(2 * reach + 1, width);
      counts[row + left] += 1;
      if (end >= width) counts[row] += 1;
      counts[row + inline.always(wrapOnce(end, width))] -= 1;
    }
  }
  for (let row = 0; row < mapArea; row += width) {
    let running = 0;
    for (let square = row; square < row + width; square++) {
      running += counts[square];
      counts[square] = running;
    }
  }
}

/** From `board` and the centres in `firstList` to `wordsOut`. */
export function countAround(centreCount: i32, outlineLength: i32): void {
  const width = mapWidth;
  const height = mapHeight;
  const lowest = lowestRow(outlineLength);
  for (let index = 0; index < centreCount; index++) {
    const y = rowOf(firstList[index]);
    const x = firstList[index] - y * width;
    let count = 0;
    for (let down = 1 - outlineLength; down <= lowest; down++) {
      const reach = outline[abs(down)];
      const row = inline.always(wrapOnce(y + down, height));
      let left = inline.always(wrapOnce(x - reach, width));
      for (let remaining = min(2 * reach + 1, width); remaining > 0; ) {
        const run = min(min(remaining, 32 - (left & 31)), width - left);
        count += popcnt((board[(left >> 5) * height + row] >>> left) << (32 - run));
        remaining -= run;
        left = left + run === width ? 0 : left + run;
      }
    }
    wordsOut[index] = count;
  }
}
