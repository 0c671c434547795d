import { MAX_AREA } from "../torus.js";

// Each square adds at most one entry, and so does each edge.
const keys: Float64Array = new Float64Array(3 * MAX_AREA);
const squares: Int32Array = new Int32Array(3 * MAX_AREA);

function precedes(key: number, square: number, slot: number): boolean {
  return key < keys[slot] || (key === keys[slot] && square < squares[slot]);
}

/** Squares by lowest key, then lowest number. Only the newest heap may be used. */
export class Heap {
  size: number = 0;

  lowestKey(): number {
    return keys[0];
  }

  push(key: number, square: number): void {
    let slot = this.size++;
    while (slot > 0) {
      const parent = (slot - 1) >> 1;
      if (!precedes(key, square, parent)) break;
      keys[slot] = keys[parent];
      squares[slot] = squares[parent];
      slot = parent;
    }
    keys[slot] = key;
    squares[slot] = square;
  }

  pop(): number {
    const lowest = squares[0];
    const size = --this.size;
    const key = keys[size];
    const square = squares[size];
    let slot = 0;
    for (let child = 1; child < size; child = 2 * slot + 1) {
      if (child + 1 < size && precedes(keys[child + 1], squares[child + 1], child)) child++;
      if (precedes(key, square, child)) break;
      keys[slot] = keys[child];
      squares[slot] = squares[child];
      slot = child;
    }
    keys[slot] = key;
    squares[slot] = square;
    return lowest;
  }
}
