import { reserve } from "../memory";
import { MAX_AREA } from "./torus";

// Squares by lowest key, then lowest number. A square enters once as a source and once from a neighbour.
const keys: StaticArray<f64> = reserve<f64>(2 * MAX_AREA);
const squares: StaticArray<i32> = reserve<i32>(2 * MAX_AREA);

export let heapSize: i32 = 0;

function precedes(key: f64, square: i32, slot: i32): i32 {
  const other = keys[slot];
  return <i32>(key < other) | (<i32>(key === other) & <i32>(square < squares[slot]));
}

export function emptyHeap(): void {
  heapSize = 0;
}

export function lowestKey(): f64 {
  return keys[0];
}

export function push(key: f64, square: i32): void {
  let slot = heapSize++;
  while (slot > 0) {
    const parent = (slot - 1) >> 1;
    if (!inline.always(precedes(key, square, parent))) break;
    keys[slot] = keys[parent];
    squares[slot] = squares[parent];
    slot = parent;
  }
  keys[slot] = key;
  squares[slot] = square;
}

export function pop(): i32 {
  const lowest = squares[0];
  const size = --heapSize;
  const key = keys[size];
  const square = squares[size];
  let slot = 0;
  // The entry being placed still sits just past the end, so a missing right child needs no test.
  for (let child = 1; child < size; child = 2 * slot + 1) {
    child += inline.always(precedes(keys[child + 1], squares[child + 1], child));
    if (child === size || inline.always(precedes(key, square, child))) break;
    keys[slot] = keys[child];
    squares[slot] = squares[child];
    slot = child;
  }
  keys[slot] = key;
  squares[slot] = square;
  return lowest;
}
