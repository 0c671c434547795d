export const MAX_SIDE: i32 = 256;
export const MAX_AREA: i32 = MAX_SIDE * MAX_SIDE;
/** Stands for a missing square or index, or the length of a walk that does not exist. */
export const NONE: i32 = -1;

export const NORTH: i32 = 1;
export const EAST: i32 = 2;
export const SOUTH: i32 = 3;
export const WEST: i32 = 4;

/** The map of the current call. Hot loops copy these, since a global is read again after every store. */
export let mapWidth: i32 = 1;
export let mapHeight: i32 = 1;
export let mapArea: i32 = 1;
let reciprocal: u64 = 0;

export function setSize(width: i32, height: i32): void {
  mapWidth = width;
  mapHeight = height;
  mapArea = width * height;
  if (ASC_FEATURE_SIMD) reciprocal = ((<u64>1) << 32) / <u64>width + 1;
}

/** WebAssembly divides by multiplying, which is exact for every square of the largest map. */
export function rowOf(square: i32): i32 {
  if (ASC_FEATURE_SIMD) return <i32>((<u64>square * reciprocal) >> 32);
  return square / mapWidth;
}

export function columnOf(square: i32): i32 {
  return square - inline.always(rowOf(square)) * mapWidth;
}

/** For a value at most one `size` out of range. */
export function wrapOnce(value: i32, size: i32): i32 {
  return value + select<i32>(size, 0, value < 0) - select<i32>(size, 0, value >= size);
}

export function neighbour(square: i32, step: i32): i32 {
  if (step === NORTH) return wrapOnce(square - mapWidth, mapArea);
  if (step === SOUTH) return wrapOnce(square + mapWidth, mapArea);
  const x = columnOf(square);
  return square - x + wrapOnce(step === EAST ? x + 1 : x - 1, mapWidth);
}

/** How far apart two coordinates are, the short way round. */
export function gap(from: i32, to: i32, size: i32): i32 {
  const direct = abs(from - to);
  return min(direct, size - direct);
}
