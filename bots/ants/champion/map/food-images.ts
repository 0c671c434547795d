import type { Grid } from "halyard/ants";
import type { ChampionTurn } from "../parameters.js";
import { imageOf, keyOf, type Transform } from "./transform.js";

/** Food grows at all the images of a square at once, so food in sight tells of food in the fog. */
export class FoodImages {
  /** By square: about when the food thought to be there grew. */
  readonly guesses: Map<number, number> = new Map();
  private readonly everSeen: Set<number> = new Set();
  /** By transform: how much more often food followed it than not. A map can have symmetries that its food lacks. */
  private readonly evidence: Map<number, number> = new Map();
  /** The last turn's `lastSeen`. */
  private readonly seenBefore: Int32Array;

  constructor(grid: Grid) {
    this.seenBefore = new Int32Array(grid.area);
  }

  update(turn: ChampionTurn, transforms: readonly Transform[]): void {
    const { grid, visible, number } = turn;
    const { guesses, everSeen, evidence, seenBefore } = this;
    const isWatched = (square: number): boolean => visible.has(square) && seenBefore[square] === number - 1;
    for (const square of guesses.keys()) if (visible.has(square)) guesses.delete(square);
    const fresh = turn.squaresOf(turn.food).filter((square: number): boolean => !everSeen.has(square));
    for (const square of fresh) everSeen.add(square);
    for (const transform of transforms) {
      const key = keyOf(transform);
      for (const square of fresh) {
        const image = imageOf(grid, transform, square);
        const support = evidence.get(key) ?? 0;
        if (everSeen.has(image)) evidence.set(key, support + Number(image !== square));
        else if (isWatched(square) && isWatched(image)) evidence.set(key, support - 1);
        else if (support >= 0 && !visible.has(image))
          guesses.set(image, seenBefore[square] === 0 ? 0 : (seenBefore[square] + number) / 2);
      }
    }
    seenBefore.set(turn.lastSeen);
  }
}
