import type { Random } from "../../../core/random.js";
import { Disc } from "./disc.js";
import type { Terrain } from "./terrain.js";

const SMOOTHING_ROUNDS = 4;

/** Open country: noise, smoothed into lakes by letting each square follow the majority around it. */
export function paintLakes(terrain: Terrain, random: Random): void {
  const wetness = random.between(0.39, 0.44);
  terrain.paint((): boolean => random.chance(wetness));
  const block = new Disc(terrain.torus, 2);
  for (let round = 0; round < SMOOTHING_ROUNDS; round++) {
    terrain.paint((centre: number): boolean => {
      let balance = 0;
      for (const square of block.around(centre)) balance += terrain.water[square] ? 1 : -1;
      return balance > 0;
    });
  }
}
