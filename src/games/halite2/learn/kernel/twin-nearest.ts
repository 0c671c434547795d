import { MAX_LIST_LENGTH } from "./layout.js";
import { twinBuffers } from "./twin-buffers.js";

const { memberId, memberX, memberY }: typeof twinBuffers = twinBuffers;

/** What `findNearest` found, nearest first: the members, and their squared distances. */
export const found: Int32Array = new Int32Array(MAX_LIST_LENGTH + 1);
export const foundSquares: Float64Array = new Float64Array(MAX_LIST_LENGTH + 1);

/** Walks outwards in x through a group, until x alone is further than the last of those wanted. */
export function findNearest(ship: number, start: number, end: number, wanted: number): number {
  const x = memberX[ship];
  const y = memberY[ship];
  let right = firstFrom(x, start, end);
  let left = right - 1;
  let count = 0;
  let reach = Number.POSITIVE_INFINITY;
  while (left >= start || right < end) {
    const goesLeft = right === end || (left >= start && x - memberX[left] < memberX[right] - x);
    const member = goesLeft ? left-- : right++;
    const offsetX = memberX[member] - x;
    if (offsetX * offsetX > reach) break;
    const offsetY = memberY[member] - y;
    const square = offsetX * offsetX + offsetY * offsetY;
    if (square > reach || member === ship) continue;
    insert(member, square, count);
    if (count < wanted) count++;
    if (count === wanted) reach = foundSquares[count - 1];
  }
  return count;
}

function firstFrom(x: number, start: number, end: number): number {
  let low = start;
  let high = end;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (memberX[middle] < x) low = middle + 1;
    else high = middle;
  }
  return low;
}

function insert(member: number, square: number, count: number): void {
  let place = count;
  for (; place > 0; place--) {
    const before = foundSquares[place - 1];
    if (before < square || (before === square && memberId[found[place - 1]] < memberId[member])) break;
    found[place] = found[place - 1];
    foundSquares[place] = before;
  }
  found[place] = member;
  foundSquares[place] = square;
}
