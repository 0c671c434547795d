export function wrap(value: number, size: number): number {
  return ((value % size) + size) % size;
}

/** The offset with the same effect that takes the short way round. */
export function shortest(offset: number, size: number): number {
  return offset - size * Math.round(offset / size);
}
