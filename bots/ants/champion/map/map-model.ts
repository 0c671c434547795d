import type { Bitboard } from "halyard/ants";
import type { ChampionTurn } from "../parameters.js";
import { FoodImages } from "./food-images.js";
import { Symmetry } from "./symmetry.js";
import { imageOf } from "./transform.js";

/** The map as far as it has been seen, or follows from its symmetry. */
export class MapModel {
  /** A layer. Squares of which nothing is known count as land. */
  readonly water: Uint8Array;
  /** The enemy hills that were seen standing, and the unseen images of all hills. */
  enemyHills: number[] = [];
  readonly food: FoodImages;
  private readonly symmetry: Symmetry;
  private readonly seen: number[] = [];
  private readonly hillsEverSeen: Set<number> = new Set();
  private explored: Bitboard;

  constructor({ grid }: ChampionTurn) {
    this.water = new Uint8Array(grid.area);
    this.food = new FoodImages(grid);
    this.symmetry = new Symmetry(grid);
    this.explored = grid.bitboard([]);
  }

  /** How many other squares each square is known to stand for: one for each rival, once the symmetry is found. */
  get imageCount(): number {
    return this.symmetry.transforms.length;
  }

  update(turn: ChampionTurn): void {
    const fresh = turn.visible.difference(this.explored).squares();
    this.explored = this.explored.union(turn.visible);
    for (const square of fresh) this.seen.push(square);
    const former = this.symmetry.transforms;
    this.symmetry.update(turn, this.seen, fresh);
    const { grid, water: seenWater } = turn;
    const { water } = this;
    const { transforms } = this.symmetry;
    const isRevised = transforms !== former;
    if (isRevised) water.fill(0);
    for (const square of isRevised ? this.seen : fresh) {
      water[square] = seenWater[square];
      if (water[square]) for (const transform of transforms) water[imageOf(grid, transform, square)] = 1;
    }
    this.guessHills(turn);
    this.food.update(turn, transforms);
  }

  private guessHills(turn: ChampionTurn): void {
    for (const { square } of [...turn.myHills, ...turn.enemyHills]) this.hillsEverSeen.add(square);
    const hills = new Set(turn.squaresOf(turn.enemyHills));
    for (const hill of this.hillsEverSeen) {
      for (const transform of this.symmetry.transforms) {
        const image = imageOf(turn.grid, transform, hill);
        if (turn.lastSeen[image] === 0) hills.add(image);
      }
    }
    this.enemyHills = [...hills];
  }
}
