import { DEGREES } from "#wasm/halite2";

function tabulate(wave: (radians: number) => number): Float64Array {
  return new Float64Array(DEGREES).map((_zero: number, angle: number): number =>
    wave((angle * Math.PI) / 180),
  );
}

// Both backends are given these tables, since their own sines and cosines differ in the last bit.
export const COSINES: Float64Array = tabulate(Math.cos);
export const SINES: Float64Array = tabulate(Math.sin);
