// Working memory of one step. Nothing in it carries over, so a step that was cut short spoils no later one.
import { fillBytes, reserve } from "../../shared/memory";
import { ANT_DEATHS, MAX_SLOTS, MAX_SQUARES, NOBODY, WATER } from "./layout";

/** By square, the floor plus the slot of the last ant to come. Raising the floor empties both maps at once. */
const antMarks: StaticArray<i32> = reserve<i32>(MAX_SQUARES);
/** By square, the floor where there is food. */
const foodMarks: StaticArray<i32> = reserve<i32>(MAX_SQUARES);
let floor: i32 = 0;

export function clearSquares(): void {
  if (floor > 0x3f000000) {
    fillBytes<i32>(antMarks, MAX_SQUARES, 0);
    fillBytes<i32>(foodMarks, MAX_SQUARES, 0);
    floor = 0;
  }
  floor += MAX_SLOTS;
}

export function markAnt(square: i32, ant: i32): void {
  antMarks[square] = floor + ant;
}

/** Living or dead. Negative if no ant has come. */
export function lastAntAt(square: i32): i32 {
  return antMarks[square] - floor;
}

export function antAt(state: StaticArray<i32>, square: i32): i32 {
  const ant = lastAntAt(square);
  return ant >= 0 && state[state[ANT_DEATHS] + ant] === 0 ? ant : NOBODY;
}

export function markFood(square: i32, isThere: bool): void {
  foodMarks[square] = isThere ? floor : 0;
}

/** By water or by food. */
export function isBlocked(state: StaticArray<i32>, square: i32): bool {
  return foodMarks[square] === floor || ((state[state[WATER] + (square >> 5)] >> (square & 31)) & 1) !== 0;
}
