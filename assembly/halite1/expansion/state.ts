import { MAX_AREA } from "../../grid/torus";
import { reserve } from "../../shared/memory";

// Places in `settings`, in the order of `SETTINGS` in the SDK's expansion.ts.
export const CARRY: i32 = 0;
export const BREADTH: i32 = 1;
export const STEP_COST: i32 = 2;
export const LANE_COST: i32 = 3;
export const REGRET: i32 = 4;
export const REACH: i32 = 5;
export const GATHER_RIPENESS: i32 = 6;
export const RIPENESS: i32 = 7;
export const MERGING: i32 = 8;
export const FRONT_PRICE: i32 = 9;
export const FRONT_STEP: i32 = 10;
export const FRONT_FADING: i32 = 11;
export const TRIP_RIPENESS: i32 = 12;
export const settings: StaticArray<f64> = reserve<f64>(13);

// The policy's layers.
/** `Infinity` closes a square. */
export const landCosts: StaticArray<f64> = reserve<f64>(MAX_AREA);
export const landYields: StaticArray<f64> = reserve<f64>(MAX_AREA);
/** Where the walk to a front starts; `Infinity` on other squares. */
export const fronts: StaticArray<f64> = reserve<f64>(MAX_AREA);

// The plan, beside `moves`.
/** Of the neutral squares that we could take next; `Infinity` elsewhere. */
export const prices: StaticArray<f64> = reserve<f64>(MAX_AREA);
/** The lowest price of a target or a front, with the walk there added. */
export const potential: StaticArray<f64> = reserve<f64>(MAX_AREA);
/** The steps of that walk. */
export const trips: StaticArray<i32> = reserve<i32>(MAX_AREA);
/** 1 on pieces that a capture counts on, and on the squares that are taken this turn. */
export const isClaimed: StaticArray<u8> = reserve<u8>(MAX_AREA);

/** What entering each square adds to a walk. */
export const stepCosts: StaticArray<f64> = reserve<f64>(MAX_AREA);

export class SquareList {
  readonly squares: StaticArray<i32> = reserve<i32>(MAX_AREA);
  length: i32 = 0;

  add(square: i32): void {
    this.squares[this.length++] = square;
  }
}

export const mine: SquareList = new SquareList();
/** The squares with a price, cheapest first. */
export const targets: SquareList = new SquareList();
/** Open neutral squares of strength 0. */
export const gaps: SquareList = new SquareList();
