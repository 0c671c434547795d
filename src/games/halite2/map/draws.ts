import type { MersenneTwister } from "../../../core/mersenne-twister.js";

/** From `least` to `most`, both included, by the official engine's own method. */
export function drawWhole(random: MersenneTwister, least: number, most: number): number {
  if (least === most) return least;
  const mask = 0xffffffff >>> Math.clz32(most - least);
  for (;;) {
    const draw = least + (random.next() & mask);
    if (draw <= most) return draw;
  }
}

export function drawReal(random: MersenneTwister, least: number, most: number): number {
  return (most - least) * random.unit() + least;
}
