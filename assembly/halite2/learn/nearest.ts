import { reserve } from "../../shared/memory";
import { MAX_LIST_LENGTH, memberId, memberX, memberY } from "./buffers";

/** What `findNearest` found, nearest first: the members, and their squared distances. */
export const found: StaticArray<i32> = reserve<i32>(MAX_LIST_LENGTH + 1);
export const foundSquares: StaticArray<f64> = reserve<f64>(MAX_LIST_LENGTH + 1);

/** Walks outwards in x through a group, until x alone is further than the last of those wanted. */
export function findNearest(ship: i32, start: i32, end: i32, wanted: i32): i32 {
  const x = memberX[ship];
  const y = memberY[ship];
  let right = firstFrom(x, start, end);
  let left = right - 1;
  let count = 0;
  let reach: f64 = Infinity;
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

function firstFrom(x: f64, start: i32, end: i32): i32 {
  let low = start;
  let high = end;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (memberX[middle] < x) low = middle + 1;
    else high = middle;
  }
  return low;
}

function insert(member: i32, square: f64, count: i32): void {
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
