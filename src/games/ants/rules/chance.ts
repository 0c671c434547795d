import type { Random } from "../../../core/random.js";
import type { AntsMap } from "../map/ants-map.js";
import { findSymmetry } from "../map/symmetry.js";
import type { Board } from "./board.js";
import { allGroups, Deck, nearGroups } from "./food-groups.js";
import type { Hill } from "./pieces.js";

/** All that the players do not decide. A live game draws it, and a replay supplies it. */
export interface Chance {
  /** Called for the start, as turn 0, and at the end of every turn. */
  placeFood(board: Board): void;
  /** Orders one player's free hills, to settle which of those that have waited equally long spawn first. */
  breakTies(hills: Hill[], turn: number): Hill[];
}

/** Each player gets `rate` food every `turn` turns; there is one at first for every `start` land squares. */
export interface FoodSettings<Value = number> {
  readonly rate: Value;
  readonly turn: Value;
  readonly start: Value;
  /** How much of each player's starting food is in sight of a hill. */
  readonly visible: Value;
}

/** Both ends are included. */
export type Range = readonly [number, number];

export const CONTEST_FOOD: FoodSettings<Range> = {
  rate: [5, 11],
  turn: [19, 37],
  start: [75, 175],
  visible: [3, 5],
};

export function drawFoodSettings(
  { rate, turn, start, visible }: FoodSettings<Range>,
  random: Random,
): FoodSettings {
  const draw = ([least, most]: Range): number => least + random.integer(most - least + 1);
  return { rate: draw(rate), turn: draw(turn), start: draw(start), visible: draw(visible) };
}

export function withoutFood(random: Random): Chance {
  return { placeFood: (): void => {}, breakTies: (hills: Hill[]): Hill[] => random.shuffle(hills) };
}

/** The contest's food: every player gets the same, in the same places. */
export class SymmetricFood implements Chance {
  private readonly settings: FoodSettings;
  private readonly random: Random;
  private readonly nearDeck: Deck;
  private readonly mainDeck: Deck;
  /** Food dealt to squares that have not been free since. */
  private readonly owed: Map<number, number> = new Map();
  /** Food earned but not yet dealt, times `settings.turn`, so that it stays a whole number. */
  private credit: number = 0;

  constructor(map: AntsMap, viewRadius2: number, settings: FoodSettings, random: Random) {
    const symmetry = findSymmetry(map, random);
    this.settings = settings;
    this.random = random;
    this.nearDeck = new Deck(nearGroups(map, symmetry, viewRadius2), random);
    this.mainDeck = new Deck(allGroups(map, symmetry), random);
  }

  placeFood(board: Board): void {
    const { rate, turn, start, visible } = this.settings;
    const playerCount = board.players.length;
    if (board.turn === 0) {
      const land = board.water.filter((isWater: number): boolean => !isWater).length;
      this.deal(board, this.nearDeck, visible * playerCount);
      this.deal(board, this.mainDeck, Math.floor(land / start) - visible * playerCount);
    } else {
      this.credit += rate * playerCount;
      this.credit -= turn * this.deal(board, this.mainDeck, Math.floor(this.credit / turn));
    }
  }

  breakTies(hills: Hill[]): Hill[] {
    return this.random.shuffle(hills);
  }

  /** Returns how much was dealt. */
  private deal(board: Board, deck: Deck, amount: number): number {
    const { owed } = this;
    const dealt = deck.deal(amount);
    for (const square of dealt) if (!board.water[square]) owed.set(square, (owed.get(square) ?? 0) + 1);
    for (const [square, count] of owed) {
      if (!board.offerFood(square)) continue;
      if (count === 1) owed.delete(square);
      else owed.set(square, count - 1);
    }
    return dealt.length;
  }
}
