import { checkLength } from "../../../grid/checks.js";
import type { Layer } from "./square.js";
import type { World } from "./world.js";

/** Larger numbers count as infinite, since sums of them could overflow. */
const LARGEST = 1e100;

export function isScore(value: number): boolean {
  return Math.abs(value) <= LARGEST;
}

/** One kind of array, so that the loops over it stay fast. */
export function realLayer(world: World, name: string, layer: Layer): Float64Array {
  if (layer === undefined) throw new TypeError(`${name} must be a function or a list`);
  const values = checkLength(name, world.valuesOf(layer), world.squares.length);
  return values instanceof Float64Array ? values : Float64Array.from(values);
}

export function finiteLayer(world: World, name: string, layer: Layer): Float64Array {
  const values = realLayer(world, name, layer);
  for (let index = 0; index < values.length; index++) {
    if (!isScore(values[index])) throw new RangeError(`${name} must be finite, not ${values[index]}`);
  }
  return values;
}
