import type { Size } from "../../core/match.js";
import { OBSTACLE, type Obstacles, ONE_STEP, UNREACHED } from "../kernels.js";
import { MAX_AREA } from "../torus.js";

/** `distance << 16 | source` for each square reached. */
export const cells: Int32Array = new Int32Array(MAX_AREA);
/** The squares reached, in order, as `x << 16 | square`: carrying x saves a division a square. */
export const queue: Int32Array = new Int32Array(MAX_AREA);

/** A breadth-first search that grows one ring of squares at a time. Only the newest flood may be used. */
export class Flood {
  /** The newest ring is `queue[head]` up to `queue[tail]`, at this depth. */
  head: number = 0;
  tail: number = 0;
  depth: number = 0;
  private readonly width: number;
  private readonly area: number;
  private readonly blocked: Obstacles;

  constructor({ width, height }: Size, blocked: Obstacles) {
    const area = width * height;
    this.width = width;
    this.area = area;
    this.blocked = blocked;
    if (blocked === null) cells.fill(UNREACHED, 0, area);
    else for (let square = 0; square < area; square++) cells[square] = UNREACHED - +(blocked[square] !== 0);
  }

  /** A source may stand on an obstacle. */
  seed(square: number, source: number): void {
    if (cells[square] >= 0) return;
    cells[square] = source;
    queue[this.tail++] = ((square % this.width) << 16) | square;
  }

  /** Adds the next ring. False if it would be empty or beyond `limit`. */
  grow(limit: number): boolean {
    if (this.depth >= limit) return false;
    const { width, area, tail: end } = this;
    const last = width - 1;
    let tail = end;
    for (let index = this.head; index < end; index++) {
      const square = queue[index] & 0xffff;
      const x = queue[index] >> 16;
      const cell = (cells[square] + ONE_STEP) | 0;
      tail = enter(square < width ? square - width + area : square - width, x, cell, tail);
      tail = enter(square + width >= area ? square + width - area : square + width, x, cell, tail);
      tail = x === last ? enter(square - last, 0, cell, tail) : enter(square + 1, x + 1, cell, tail);
      tail = x === 0 ? enter(square + last, last, cell, tail) : enter(square - 1, x - 1, cell, tail);
    }
    this.head = end;
    this.tail = tail;
    this.depth++;
    return tail > end;
  }

  /** Undoes a flood from one source, in time proportional to what it reached. */
  rewind(): void {
    const { tail, blocked } = this;
    for (let index = 0; index < tail; index++) cells[queue[index] & 0xffff] = UNREACHED;
    const source = queue[0] & 0xffff;
    if (blocked !== null && blocked[source] !== 0) cells[source] = OBSTACLE;
    this.head = 0;
    this.tail = 0;
    this.depth = 0;
  }
}

function enter(square: number, x: number, cell: number, tail: number): number {
  if (cells[square] !== UNREACHED) return tail;
  cells[square] = cell;
  queue[tail] = (x << 16) | square;
  return tail + 1;
}
