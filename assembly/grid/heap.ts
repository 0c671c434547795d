import { reserve } from "../shared/memory";
import { MAX_AREA } from "./torus";

// Squares by lowest key, then lowest number. Each square adds at most one entry, and so does each edge.
const heapKeys: StaticArray<f64> = reserve<f64>(3 * MAX_AREA);
const heapSquares: StaticArray<i32> = reserve<i32>(3 * MAX_AREA);

export let heapSize: i32 = 0;

function precedes(key: f64, square: i32, otherKey: f64, otherSquare: i32): i32 {
  return <i32>(key < otherKey) | (<i32>(key === otherKey) & <i32>(square < otherSquare));
}

export function emptyHeap(): void {
  heapSize = 0;
}

export function lowestKey(): f64 {
  return heapKeys[0];
}

export function push(key: f64, square: i32): void {
  const keys = heapKeys;
  const squares = heapSquares;
  let slot = heapSize++;
  while (slot > 0) {
    const parent = (slot - 1) >> 1;
    if (!inline.always(precedes(key, square, keys[parent], squares[parent]))) break;
    keys[slot] = keys[parent];
    squares[slot] = squares[parent];
    slot = parent;
  }
  keys[slot] = key;
  squares[slot] = square;
}

export function pop(): i32 {
  const keys = heapKeys;
  const squares = heapSquares;
  const lowest = squares[0];
  const size = --heapSize;
  const key = keys[size];
  const square = squares[size];
  let slot = 0;
  // The entry being placed still sits just past the end, so a missing right child needs no test.
  for (let child = 1; child < size; child = 2 * slot + 1) {
    child += inline.always(precedes(keys[child + 1], squares[child + 1], keys[child], squares[child]));
    if (child === size || inline.always(precedes(key, square, keys[child], squares[child]))) break;
    keys[slot] = keys[child];
    squares[slot] = squares[child];
    slot = child;
  }
  keys[slot] = key;
  squares[slot] = square;
  return lowest;
}
