import type { MersenneTwister } from "../../../../core/mersenne-twister.js";
import { type Direction, exactDirection, toRadians } from "./exact-trig.js";
import type { TableGrowth } from "./hash-table.js";
import { observedDirection } from "./observed-trig.js";

/** What the official engine's results owe to the libraries that it was built with, as seen from outside them. */
export interface Profile extends TableGrowth {
  readonly name: string;
  /** Of a thrust, in whole degrees. */
  direction(degrees: number): Direction;
  /** For up to four players: the place that `std::shuffle` swaps with place 1, with place 2, and so on. */
  shuffleSwaps(count: number, random: MersenneTwister): number[];
}

/** GCC 12 and glibc 2.36. */
export const MODERN: Profile = {
  name: "modern",
  bucketCounts: [13, 29, 59, 127, 257, 541, 1109, 2357, 5087, 10273, 20753, 42043, 85229, 172933, 351061],
  spareBuckets: 0,
  direction: observedDirection,
  shuffleSwaps(count: number, random: MersenneTwister): number[] {
    const swaps = count === 2 || count === 4 ? [multipliedDraw(2, random)] : [];
    if (count < 3) return swaps;
    const both = multipliedDraw(count * (count - 1), random);
    return [...swaps, Math.floor(both / count), both % count];
  },
};

/** The contest's servers of 2017 and 2018. */
export const LADDER: Profile = {
  name: "ladder",
  bucketCounts: [2, 5, 11, 23, 47, 97, 199, 409, 823, 1741, 3739, 7517, 15173, 30727, 62233, 126271],
  spareBuckets: 1,
  direction: (degrees: number): Direction => exactDirection(toRadians(degrees)),
  shuffleSwaps(count: number, random: MersenneTwister): number[] {
    const swaps: number[] = [];
    for (let place = 1; place < count; place++) swaps.push(dividedDraw(place + 1, random));
    return swaps;
  },
};

function multipliedDraw(bound: number, random: MersenneTwister): number {
  for (;;) {
    const product = random.next() * bound;
    if (product % 2 ** 32 >= 2 ** 32 % bound) return Math.floor(product / 2 ** 32);
  }
}

function dividedDraw(bound: number, random: MersenneTwister): number {
  for (;;) {
    const draw = Math.floor(random.next() / Math.floor((2 ** 32 - 1) / bound));
    if (draw < bound) return draw;
  }
}
