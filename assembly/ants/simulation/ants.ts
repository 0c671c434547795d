// The phases in which ants die: the move, and the contest's battle rule, "focus".
import { fillBytes, reserve } from "../../shared/memory";
import { attackDisc, reachOf } from "./disc";
import {
  ANT_COUNTS,
  ANT_DEATHS,
  ANT_OWNERS,
  ANT_SQUARES,
  ANTS_USED,
  ATTACK_RADIUS2,
  HEIGHT,
  MAX_SLOTS,
  MAX_SQUARES,
  NOBODY,
  TURN,
  WIDTH,
} from "./layout";
import { antAt, isBlocked, lastAntAt, markAnt } from "./squares";

/** The slots of the ants that began the turn alive, and later of those that fight. */
const active: StaticArray<i32> = reserve<i32>(MAX_SLOTS);
// By slot.
const columns: StaticArray<i32> = reserve<i32>(MAX_SLOTS);
const rows: StaticArray<i32> = reserve<i32>(MAX_SLOTS);
const enemyCounts: StaticArray<f64> = reserve<f64>(MAX_SLOTS);
/** By block of squares, a bit for each player that can attack into it. */
const threats: StaticArray<u16> = reserve<u16>(MAX_SQUARES);

function kill(state: StaticArray<i32>, ant: i32): void {
  if (state[state[ANT_DEATHS] + ant] !== 0) return;
  state[state[ANT_DEATHS] + ant] = state[TURN];
  state[state[ANT_COUNTS] + state[state[ANT_OWNERS] + ant]] -= 1;
}

/** For a value that is less than one side beyond an edge. */
function wrapped(value: i32, size: i32): i32 {
  return value < 0 ? value + size : value >= size ? value - size : value;
}

/** Ants that end on one square all die, whoever owns them. Returns how many ants took part. */
function move(state: StaticArray<i32>, orders: StaticArray<u8>): i32 {
  const width = state[WIDTH];
  const height = state[HEIGHT];
  const squares = state[ANT_SQUARES];
  const deaths = state[ANT_DEATHS];
  const used = state[ANTS_USED];
  let count = 0;
  for (let ant = 0; ant < used; ant++) {
    if (state[deaths + ant] !== 0) continue;
    const step = i32(orders[ant]);
    if (step > 4) throw new Error("an ant's order is 0 to stay, or 1 to 4 for north, east, south and west");
    let square = state[squares + ant];
    let row = square / width;
    let column = square - row * width;
    const nextRow = wrapped(row + i32(step === 3) - i32(step === 1), height);
    const nextColumn = wrapped(column + i32(step === 2) - i32(step === 4), width);
    if (!isBlocked(state, nextRow * width + nextColumn)) {
      row = nextRow;
      column = nextColumn;
      square = row * width + column;
    }
    state[squares + ant] = square;
    columns[ant] = column;
    rows[ant] = row;
    active[count++] = ant;
    const other = lastAntAt(square);
    markAnt(square, ant);
    if (other < 0) continue;
    kill(state, other);
    kill(state, ant);
  }
  return count;
}

/**
 * Few ants are in any fight, so this keeps only the living that stand in a block that an enemy can attack into.
 * Blocks are so large that a range touches only those under its corners; the last in a line takes the remainder.
 */
function keepThreatened(state: StaticArray<i32>, count: i32): i32 {
  const width = state[WIDTH];
  const height = state[HEIGHT];
  const owners = state[ANT_OWNERS];
  const reach = reachOf(state[ATTACK_RADIUS2]);
  const shift = 32 - clz(max(2 * reach, 4) - 1);
  const lastAcross = max((width >> shift) - 1, 0);
  const lastDown = max((height >> shift) - 1, 0);
  const stride = lastAcross + 1;
  const reachAcross = min(reach, width);
  const reachDown = min(reach, height);
  fillBytes<u16>(threats, stride * (lastDown + 1), 0);
  for (let index = 0; index < count; index++) {
    const ant = active[index];
    const owner = state[owners + ant];
    const bit = u16(i32(1) << owner);
    const left = min(wrapped(columns[ant] - reachAcross, width) >> shift, lastAcross);
    const right = min(wrapped(columns[ant] + reachAcross, width) >> shift, lastAcross);
    const top = min(wrapped(rows[ant] - reachDown, height) >> shift, lastDown) * stride;
    const bottom = min(wrapped(rows[ant] + reachDown, height) >> shift, lastDown) * stride;
    threats[top + left] |= bit;
    threats[top + right] |= bit;
    threats[bottom + left] |= bit;
    threats[bottom + right] |= bit;
  }
  let kept = 0;
  for (let index = 0; index < count; index++) {
    const ant = active[index];
    const block = min(rows[ant] >> shift, lastDown) * stride + min(columns[ant] >> shift, lastAcross);
    const isThreatened = (i32(threats[block]) & ~(1 << state[owners + ant])) !== 0;
    if (isThreatened && state[state[ANT_DEATHS] + ant] === 0) active[kept++] = ant;
  }
  return kept;
}

function enemyAt(state: StaticArray<i32>, ant: i32, offset: i32): i32 {
  const other = antAt(state, attackDisc.squareAt(offset, columns[ant], rows[ant]));
  const owners = state[ANT_OWNERS];
  return other !== NOBODY && state[owners + other] !== state[owners + ant] ? other : NOBODY;
}

/** On a narrow board an enemy can be in range both ways round, and the official engine then counts it for each. */
function countEnemies(state: StaticArray<i32>, ant: i32): f64 {
  let count: f64 = 0;
  for (let offset = 0; offset < attackDisc.size; offset++) {
    if (inline.always(enemyAt(state, ant, offset)) !== NOBODY) count += attackDisc.coverings[offset];
  }
  return count;
}

/** An ant dies if some enemy in range has no more enemies to face than it has. */
function isBeaten(state: StaticArray<i32>, ant: i32): bool {
  for (let offset = 0; offset < attackDisc.size; offset++) {
    const enemy = inline.always(enemyAt(state, ant, offset));
    if (enemy !== NOBODY && enemyCounts[enemy] <= enemyCounts[ant]) return true;
  }
  return false;
}

export function markAllAnts(state: StaticArray<i32>): void {
  for (let ant = 0; ant < state[ANTS_USED]; ant++) {
    if (state[state[ANT_DEATHS] + ant] === 0) markAnt(state[state[ANT_SQUARES] + ant], ant);
  }
}

export function moveAndFight(state: StaticArray<i32>, orders: StaticArray<u8>): void {
  const count = keepThreatened(state, move(state, orders));
  attackDisc.fit(state, state[ATTACK_RADIUS2]);
  for (let index = 0; index < count; index++) enemyCounts[active[index]] = countEnemies(state, active[index]);
  let losers = 0;
  for (let index = 0; index < count; index++) {
    const ant = active[index];
    if (enemyCounts[ant] > 0 && isBeaten(state, ant)) active[losers++] = ant;
  }
  for (let index = 0; index < losers; index++) kill(state, active[index]);
}
