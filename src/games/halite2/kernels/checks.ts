import { InputError } from "../../../core/errors.js";

/** Far beyond any map, and small enough that no product of coordinates overflows. */
const MAX_COORDINATE = 1e9;

export function checkCapacity(count: number, capacity: number, things: string): void {
  if (count > capacity) {
    throw new InputError(`${count} ${things} are more than the ${capacity} that the Halite II kernels hold`);
  }
}

export function checkedCoordinate(value: number): number {
  if (Math.abs(value) <= MAX_COORDINATE) return value;
  throw new RangeError(`expected a coordinate or velocity within ±${MAX_COORDINATE}, but got ${value}`);
}

export function checkNotNegative(value: number, name: string): void {
  if (!(value >= 0)) throw new RangeError(`expected a ${name} of 0 or more, but got ${value}`);
}
