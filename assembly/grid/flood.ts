import { addressOf, fillBytes, reserve, storeVector } from "../shared/memory";
import { bytesIn } from "./buffers";
import { columnOf, MAX_AREA, mapArea, mapWidth } from "./torus";

// A breadth-first search that grows one ring of squares at a time, around the obstacles in `bytesIn`.

export const UNREACHED: i32 = -1;
export const OBSTACLE: i32 = -2;
export const ONE_STEP: i32 = 0x10000;

/** `distance << 16 | source` for each square reached. */
export const cells: StaticArray<i32> = reserve<i32>(MAX_AREA);
/** The squares reached, in order, as `x << 16 | square`: carrying x saves a division a square. */
export const queue: StaticArray<i32> = reserve<i32>(MAX_AREA);

/** The newest ring is `queue[ringStart]` up to `queue[ringEnd]`, at this depth. */
export let ringStart: i32 = 0;
export let ringEnd: i32 = 0;
export let depth: i32 = 0;

function emptyQueue(): void {
  ringStart = 0;
  ringEnd = 0;
  depth = 0;
}

/** `isOpen` says that there are no obstacles. */
export function startFlood(isOpen: bool): void {
  const area = mapArea;
  if (isOpen) fillBytes<i32>(cells, area, 0xff);
  else if (ASC_FEATURE_SIMD) {
    for (let square = 0; square < area; square += 4) {
      const bytes = v128.load32_zero(addressOf<u8>(bytesIn, square));
      const blocked = i32x4.extend_low_i16x8_u(i16x8.extend_low_i8x16_u(bytes));
      storeVector<i32>(
        cells,
        square,
        i32x4.sub(i32x4.splat(UNREACHED), i32x4.min_u(blocked, i32x4.splat(1))),
      );
    }
  } else {
    for (let square = 0; square < area; square++) cells[square] = UNREACHED - i32(bytesIn[square] !== 0);
  }
  emptyQueue();
}

/** A source may stand on an obstacle. */
export function seed(square: i32, source: i32): void {
  if (cells[square] >= 0) return;
  cells[square] = source;
  queue[ringEnd++] = (columnOf(square) << 16) | square;
}

function enter(field: StaticArray<i32>, ring: StaticArray<i32>, entry: i32, cell: i32, tail: i32): i32 {
  const square = entry & 0xffff;
  if (field[square] !== UNREACHED) return tail;
  field[square] = cell;
  ring[tail] = entry;
  return tail + 1;
}

/** Adds the next ring. False if it would be empty or beyond `limit`. */
export function grow(limit: i32): bool {
  if (depth >= limit) return false;
  const field = cells;
  const ring = queue;
  const width = mapWidth;
  const lastRow = mapArea - width;
  const east = 0x10001;
  const acrossMap = (width - 1) * east;
  const end = ringEnd;
  let tail = end;
  for (let index = ringStart; index < end; index++) {
    const entry = ring[index];
    const square = entry & 0xffff;
    const x = entry >> 16;
    const cell = field[square] + ONE_STEP;
    tail = inline.always(enter(field, ring, square < width ? entry + lastRow : entry - width, cell, tail));
    tail = inline.always(enter(field, ring, square >= lastRow ? entry - lastRow : entry + width, cell, tail));
    tail = inline.always(enter(field, ring, x === width - 1 ? entry - acrossMap : entry + east, cell, tail));
    tail = inline.always(enter(field, ring, x === 0 ? entry + acrossMap : entry - east, cell, tail));
  }
  ringStart = end;
  ringEnd = tail;
  depth++;
  return tail > end;
}

/** Undoes a flood from one source, in time proportional to what it reached. */
export function rewind(): void {
  const field = cells;
  const ring = queue;
  for (let index = 0, end = ringEnd; index < end; index++) field[ring[index] & 0xffff] = UNREACHED;
  const source = ring[0] & 0xffff;
  if (bytesIn[source] !== 0) field[source] = OBSTACLE;
  emptyQueue();
}
