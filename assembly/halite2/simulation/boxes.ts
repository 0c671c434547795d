// The broad phase. Each ship's path has a box of grid cells. For each of a box's four sides, a table gives the set
// of ships that reach as far as each cell, so the ships that meet any box are the intersection of four sets.
import { fillBytes, loadVector, reserve, storeVector } from "../../shared/memory";
import { MAX_SHIPS, MAX_THRUST } from "../limits";
import { isLoose, owners, PATH_SIZE, PATH_VELOCITY_X, PATH_VELOCITY_Y, PATH_X, PATH_Y, paths } from "./fleet";
import { MAX_PLAYERS } from "./state";

/** A set is four words, for one squad of ships. */
const WORDS = 4;
const SQUAD = 128;
const CELLS = 128;
const TABLE: i32 = CELLS * WORDS;
/** A squad's sets: those that begin by each column and row, those that end by it or later, and each player's. */
const LEFT = 0;
const TOP: i32 = TABLE;
const RIGHT: i32 = 2 * TABLE;
const BOTTOM: i32 = 3 * TABLE;
const FRIENDS: i32 = 4 * TABLE;
const LOOSE: i32 = FRIENDS + MAX_PLAYERS * WORDS;
const SQUAD_SIZE: i32 = LOOSE + WORDS;
const sets: StaticArray<i32> = reserve<i32>((MAX_SHIPS / SQUAD) * SQUAD_SIZE);
/** By ship and side: its box's cell, as an offset into that side's table. */
const boxes: StaticArray<i32> = reserve<i32>(MAX_SHIPS * 4);

/** For each place in a squad, and one more, the set of those before it. */
const earlier: StaticArray<i32> = reserve<i32>((SQUAD + 1) * WORDS);
for (let place = 1; place <= SQUAD; place++) {
  for (let word = 0; word < WORDS; word++) {
    const bits = min(max(place - 32 * word, 0), 32);
    earlier[place * WORDS + word] = bits === 32 ? -1 : (1 << bits) - 1;
  }
}

/** Boxes are worked out in whole sixteenths, and padded by a ship's radius and for that rounding. */
const FINE: f64 = 16;
const PADDING = 9;
/** Between hulls. */
const WEAPON_REACH = 80;
const TALLEST_BOX: i32 = 16 * MAX_THRUST + 2 * PADDING + 1;

/** What a search found: words of ships, the place of each word's first, and the body that they may meet. */
export const BATCH = 2048;
const MOST_FOUND: i32 = BATCH + MAX_SHIPS / 32 + 1;
export const foundBits: StaticArray<i32> = reserve<i32>(MOST_FOUND);
const foundPair: StaticArray<i32> = reserve<i32>(MOST_FOUND);

/** A larger fleet is put in order of its boxes' top rows, so that a search visits only the squads near it. */
const MOST_UNSORTED = 512;
/** The ship in each place of the squads. */
const members: StaticArray<i32> = reserve<i32>(MAX_SHIPS);
/** By a row's cell: the first place that has this top row or a later one. Only for a sorted fleet. */
const rowStarts: StaticArray<i32> = reserve<i32>(TABLE + WORDS);

let shift = 0;
let lastCell = 0;
let shipCount = 0;

export function indexBoxes(count: i32, longerSide: f64): void {
  // With few ships, fine tables cost more than the pairs that they save.
  const mostCells = min(CELLS, 2 * count + 2);
  const span = i32(min(longerSide, 1e6) * FINE);
  shift = 4;
  while (span >> shift >= mostCells) shift++;
  lastCell = span >> shift;
  shipCount = count;
  fillBytes(sets, ((count + SQUAD - 1) >> 7) * SQUAD_SIZE, 0);
  for (let ship = 0; ship < count; ship++) {
    const path = ship * PATH_SIZE;
    const x = i32(paths[path + PATH_X] * FINE);
    const y = i32(paths[path + PATH_Y] * FINE);
    const endX = i32((paths[path + PATH_X] + paths[path + PATH_VELOCITY_X]) * FINE);
    const endY = i32((paths[path + PATH_Y] + paths[path + PATH_VELOCITY_Y]) * FINE);
    const left = cellOf(min(x, endX) - PADDING);
    const top = cellOf(min(y, endY) - PADDING);
    const right = cellOf(max(x, endX) + PADDING);
    const bottom = cellOf(max(y, endY) + PADDING);
    boxes[4 * ship] = left;
    boxes[4 * ship + 1] = top;
    boxes[4 * ship + 2] = right;
    boxes[4 * ship + 3] = bottom;
    members[ship] = ship;
  }
  if (count > MOST_UNSORTED) sortByRows();
  for (let place = 0; place < count; place++) {
    const ship = members[place];
    const word = (place >> 7) * SQUAD_SIZE + ((place >> 5) & 3);
    const bit = 1 << (place & 31);
    sets[word + LEFT + boxes[4 * ship]] |= bit;
    sets[word + TOP + boxes[4 * ship + 1]] |= bit;
    sets[word + RIGHT + boxes[4 * ship + 2]] |= bit;
    sets[word + BOTTOM + boxes[4 * ship + 3]] |= bit;
    sets[word + FRIENDS + i32(owners[ship]) * WORDS] |= bit;
    sets[word + LOOSE] |= bit & -i32(isLoose[ship]);
  }
  for (let first = 0; first < count; first += SQUAD) accumulate((first >> 7) * SQUAD_SIZE, count - first);
}

function sortByRows(): void {
  fillBytes(rowStarts, TABLE + WORDS, 0);
  for (let ship = 0; ship < shipCount; ship++) rowStarts[boxes[4 * ship + 1]]++;
  for (let row = WORDS; row <= TABLE; row += WORDS) rowStarts[row] += rowStarts[row - WORDS];
  for (let ship = 0; ship < shipCount; ship++) members[--rowStarts[boxes[4 * ship + 1]]] = ship;
}

/** No box before this place reaches down to the row. */
function firstPlaceAt(row: i32): i32 {
  return shipCount > MOST_UNSORTED ? rowStarts[max(row - ((TALLEST_BOX >> shift) + 1) * WORDS, 0)] : 0;
}

function cellOf(fine: i32): i32 {
  return min(max(fine >> shift, 0), lastCell) * WORDS;
}

function accumulate(squad: i32, count: i32): void {
  const last = lastCell * WORDS;
  if (ASC_FEATURE_SIMD) {
    let left = i32x4.splat(0);
    let top = left;
    let right = left;
    let bottom = left;
    for (let cell = 0; cell <= last; cell += WORDS) {
      left = v128.or(left, loadVector(sets, squad + LEFT + cell));
      top = v128.or(top, loadVector(sets, squad + TOP + cell));
      right = v128.or(right, loadVector(sets, squad + RIGHT + last - cell));
      bottom = v128.or(bottom, loadVector(sets, squad + BOTTOM + last - cell));
      storeVector(sets, squad + LEFT + cell, left);
      storeVector(sets, squad + TOP + cell, top);
      storeVector(sets, squad + RIGHT + last - cell, right);
      storeVector(sets, squad + BOTTOM + last - cell, bottom);
    }
    return;
  }
  for (let word = squad; word < squad + wordsFor(count); word++) {
    for (let cell = WORDS; cell <= last; cell += WORDS) {
      sets[word + LEFT + cell] |= sets[word + LEFT + cell - WORDS];
      sets[word + TOP + cell] |= sets[word + TOP + cell - WORDS];
      sets[word + RIGHT + last - cell] |= sets[word + RIGHT + last - cell + WORDS];
      sets[word + BOTTOM + last - cell] |= sets[word + BOTTOM + last - cell + WORDS];
    }
  }
}

function wordsFor(count: i32): i32 {
  return min(WORDS, (count + 31) >> 5);
}

/** Adds the earlier ships that the one in this place may hit or shoot to the `found` words so far. Returns their new number. */
export function findNearShip(place: i32, found: i32): i32 {
  const ship = members[place];
  const left = boxes[4 * ship];
  const top = boxes[4 * ship + 1];
  const right = boxes[4 * ship + 2];
  const bottom = boxes[4 * ship + 3];
  const reach = (((WEAPON_REACH - 1) >> shift) + 1) * WORDS;
  const farLeft = max(left - reach, 0);
  const farTop = max(top - reach, 0);
  const farRight = min(right + reach, lastCell * WORDS);
  const farBottom = min(bottom + reach, lastCell * WORDS);
  const friends = FRIENDS + i32(owners[ship]) * WORDS;
  // Two friends that both hold spots cannot meet.
  const movers = isLoose[ship] ? friends : LOOSE;
  for (let first = firstPlaceAt(farTop) & -SQUAD; first < place; first += SQUAD) {
    const squad = (first >> 7) * SQUAD_SIZE;
    const before = min(place - first, SQUAD) * WORDS;
    if (ASC_FEATURE_SIMD) {
      const near = v128.and(
        inline.always(setIn(squad, left, top, right, bottom)),
        loadVector(sets, squad + movers),
      );
      const far = inline.always(setIn(squad, farLeft, farTop, farRight, farBottom));
      const met = v128.and(
        v128.bitselect(near, far, loadVector(sets, squad + friends)),
        loadVector(earlier, before),
      );
      found = keep(i32x4.extract_lane(met, 0), ship, first, found);
      found = keep(i32x4.extract_lane(met, 1), ship, first + 32, found);
      found = keep(i32x4.extract_lane(met, 2), ship, first + 64, found);
      found = keep(i32x4.extract_lane(met, 3), ship, first + 96, found);
    } else {
      for (let word = 0; word < wordsFor(place - first); word++) {
        const at = squad + word;
        const near = wordIn(at, left, top, right, bottom) & sets[at + movers] & sets[at + friends];
        const far = wordIn(at, farLeft, farTop, farRight, farBottom) & ~sets[at + friends];
        found = keep((near | far) & earlier[before + word], ship, first + 32 * word, found);
      }
    }
  }
  return found;
}

/** The same for the ships whose hulls may come within `reach` of a point. */
export function findNearPoint(body: i32, x: f64, y: f64, reach: f64, onlyLoose: bool, found: i32): i32 {
  const left = cellOf(i32((x - reach) * FINE) - 1);
  const top = cellOf(i32((y - reach) * FINE) - 1);
  const right = cellOf(i32((x + reach) * FINE) + 1);
  const bottom = cellOf(i32((y + reach) * FINE) + 1);
  const end = shipCount > MOST_UNSORTED ? rowStarts[bottom + WORDS] : shipCount;
  for (let first = firstPlaceAt(top) & -32; first < end; first += 32) {
    const at = (first >> 7) * SQUAD_SIZE + ((first >> 5) & 3);
    const wanted = onlyLoose ? sets[at + LOOSE] : -1;
    found = keep(inline.always(wordIn(at, left, top, right, bottom)) & wanted, body, first, found);
  }
  return found;
}

function setIn(at: i32, left: i32, top: i32, right: i32, bottom: i32): v128 {
  const across = v128.and(loadVector(sets, at + LEFT + right), loadVector(sets, at + RIGHT + left));
  return v128.and(across, v128.and(loadVector(sets, at + TOP + bottom), loadVector(sets, at + BOTTOM + top)));
}

function wordIn(at: i32, left: i32, top: i32, right: i32, bottom: i32): i32 {
  return (
    sets[at + LEFT + right] & sets[at + RIGHT + left] & sets[at + TOP + bottom] & sets[at + BOTTOM + top]
  );
}

/** Without a branch, since which words are empty cannot be predicted. */
function keep(bits: i32, body: i32, first: i32, found: i32): i32 {
  foundBits[found] = bits;
  foundPair[found] = pairOf(body, first);
  return found + i32(bits !== 0);
}

/** The body of a found word, and the ship at the lowest of these bits. */
export function foundAt(word: i32, bits: i32): i32 {
  const pair = foundPair[word];
  return pairOf(bodyOf(pair), members[shipOf(pair) + ctz(bits)]);
}

export function pairOf(body: i32, ship: i32): i32 {
  return (body << 15) | ship;
}

export function bodyOf(pair: i32): i32 {
  return pair >> 15;
}

export function shipOf(pair: i32): i32 {
  return pair & (MAX_SHIPS - 1);
}
