import { Disc } from "./disc.js";
import { imagesOf, type Symmetry } from "./symmetry.js";
import type { AntsTorus } from "./torus.js";

const CLEARING_RADIUS2 = 8;

/** Land and water under construction. Each change is made for every player, so it stays symmetric. */
export class Terrain {
  readonly torus: AntsTorus;
  readonly symmetry: Symmetry;
  water: Uint8Array;
  /** For each square, the first of its images. */
  private readonly originals: Int32Array;

  constructor(torus: AntsTorus, symmetry: Symmetry) {
    this.torus = torus;
    this.symmetry = symmetry;
    this.water = new Uint8Array(torus.area);
    this.originals = new Int32Array(torus.area).fill(-1);
    for (let square = 0; square < torus.area; square++) {
      if (this.originals[square] >= 0) continue;
      for (const image of imagesOf(symmetry, square)) this.originals[image] = square;
    }
  }

  /** Asks about one square of each set of images. Until the end, `water` holds the old picture. */
  paint(isWater: (square: number) => boolean): void {
    const water = new Uint8Array(this.torus.area);
    this.originals.forEach((original: number, square: number): void => {
      water[square] = original === square ? Number(isWater(square)) : water[original];
    });
    this.water = water;
  }

  /** Clears the ground around the hills, digs until they are joined, and floods the land that is cut off. */
  settle(hills: readonly number[]): void {
    const { torus } = this;
    const clearing = new Disc(torus, CLEARING_RADIUS2);
    for (const hill of hills) for (const square of clearing.around(hill)) this.dig(square);
    const findMainland = (): Map<number, number> =>
      torus.flood([hills[0]], (square: number): boolean => this.water[square] === 0);
    let mainland = findMainland();
    for (const hill of hills) {
      if (mainland.has(hill)) continue;
      const routes = torus.flood(mainland.keys(), (): boolean => true);
      for (let square = hill; !mainland.has(square); square = routes.get(square) as number) this.dig(square);
      mainland = findMainland();
    }
    this.paint((square: number): boolean => !mainland.has(square));
  }

  private dig(square: number): void {
    for (const image of imagesOf(this.symmetry, square)) this.water[image] = 0;
  }
}
