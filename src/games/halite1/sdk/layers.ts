import { checkLength } from "../../../grid/checks.js";
import type { Layer } from "./square.js";
import type { World } from "./world.js";

/** One kind of array, so that a twin's loops stay fast. */
export function realLayer(world: World, name: string, layer: Layer): Float64Array {
  const values = checkLength(name, world.valuesOf(layer), world.squares.length);
  return values instanceof Float64Array ? values : Float64Array.from(values);
}

export function finiteLayer(world: World, name: string, layer: Layer): Float64Array {
  const values = realLayer(world, name, layer);
  for (let index = 0; index < values.length; index++) {
    if (!Number.isFinite(values[index])) throw new RangeError(`${name} must be finite, not ${values[index]}`);
  }
  return values;
}
