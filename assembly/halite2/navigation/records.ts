// What a bot's navigator remembers of a ship until the next turn. The host keeps it; most ships have no record.
import { copy, fillBytes, reserve } from "../../shared/memory";
import { MAX_SHIPS } from "../limits";

/** The fields of a record. */
export const SHIP_ID = 0;
export const GOAL_X = 1;
export const GOAL_Y = 2;
export const MOVE_X = 3;
export const MOVE_Y = 4;
/** Rises in each turn of little progress, and falls in the others. */
export const DELAY = 5;
/** How long the ship has been giving way. */
export const WAITED = 6;
/** 1 if it was sent away from its goal to let another by. */
export const IS_DISPLACED = 7;
/** 1 if only friends at their goals wall it out from its own. */
export const IS_BARGING = 8;
/** The turns for which the landmarks still count, and whether their route falls short of the goal. */
export const ROUTE_LIFE = 9;
export const IS_DEAD_END = 10;
export const LANDMARK_COUNT = 11;
/** Pairs of x and y: places along a route that was costly to find, the nearest first. */
export const LANDMARKS = 12;
export const MAX_LANDMARKS = 6;
export const RECORD_SIZE: i32 = LANDMARKS + 2 * MAX_LANDMARKS;

/** Last turn's records. The first is blank, and stands for every ship that has none. */
export const oldRecords: StaticArray<f64> = reserve<f64>((MAX_SHIPS + 1) * RECORD_SIZE);
export const newRecords: StaticArray<f64> = reserve<f64>((MAX_SHIPS + 1) * RECORD_SIZE);

/** By slot in `ships`: where its records start. */
const oldRecordOf: StaticArray<i32> = reserve<i32>(MAX_SHIPS);
const newRecordOf: StaticArray<i32> = reserve<i32>(MAX_SHIPS);
/** Not counting the blank one. */
export let newRecordCount: i32 = 0;

/** A hash table of where the old records start, by ship id. */
const recordById: StaticArray<i32> = reserve<i32>(4 * MAX_SHIPS);
let idMask: i32 = 0;
/** An odd multiplier that spreads runs of ids over the table. */
const SCATTER = 0x61c88647;

export function loadRecords(count: i32): void {
  newRecordCount = 0;
  idMask = 1;
  while (idMask < 2 * count) idMask = 2 * idMask + 1;
  fillBytes(recordById, idMask + 1, 0);
  for (let record = RECORD_SIZE; record <= count * RECORD_SIZE; record += RECORD_SIZE) {
    recordById[placeOfId(oldRecords[record + SHIP_ID])] = record;
  }
}

function placeOfId(id: f64): i32 {
  let place = ((i32(id) * SCATTER) >>> 15) & idMask;
  while (recordById[place] !== 0 && oldRecords[recordById[place] + SHIP_ID] !== id)
    place = (place + 1) & idMask;
  return place;
}

export function openRecord(ship: i32, id: f64): void {
  oldRecordOf[ship] = recordById[placeOfId(id)];
  newRecordOf[ship] = 0;
}

export function hasOldRecord(ship: i32): bool {
  return oldRecordOf[ship] !== 0;
}

export function hasNewRecord(ship: i32): bool {
  return newRecordOf[ship] !== 0;
}

/** As it was in the last turn. */
export function recall(ship: i32, field: i32): f64 {
  return oldRecords[oldRecordOf[ship] + field];
}

/** As it has been noted in this turn. */
export function noted(ship: i32, field: i32): f64 {
  return newRecords[newRecordOf[ship] + field];
}

export function note(ship: i32, field: i32, value: f64): void {
  if (newRecordOf[ship] === 0) {
    newRecordOf[ship] = ++newRecordCount * RECORD_SIZE;
    copy(newRecords, newRecordOf[ship], newRecords, 0, RECORD_SIZE);
  }
  newRecords[newRecordOf[ship] + field] = value;
}
