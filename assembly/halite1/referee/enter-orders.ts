import { mapHeight, mapWidth } from "../../grid/torus";
import { loadVector, storeVector } from "../../shared/memory";
import { moves, owners } from "../board";
import { SPACE, text, ZERO } from "./buffers";

/** Stands for every number that does not fit a signed 32-bit integer, and for one that is missing. */
const UNREADABLE: u64 = 1 << 31;

let cursor: i32 = 0;

/** Copies a player's orders for its own squares from `text` to `moves`. False if the line is illegal. */
export function enterOrders(length: i32, player: i32): bool {
  if (!isDigitsAndSpaces(length)) return false;
  const width = <u64>mapWidth;
  const height = <u64>mapHeight;
  // One space ends the last number, and what follows it ends the line.
  text[length] = SPACE;
  text[length + 1] = 0;
  cursor = 0;
  while (true) {
    const x = inline.always(nextNumber());
    const y = inline.always(nextNumber());
    const direction = inline.always(nextNumber());
    if (x >= width || y >= height || direction === UNREADABLE) return true;
    const square = <i32>(y * width + x);
    if (<i32>owners[square] === player) moves[square] = <u8>direction;
  }
}

function isDigitsAndSpaces(length: i32): bool {
  if (ASC_FEATURE_SIMD) {
    const spaces = i8x16.splat(<i8>SPACE);
    storeVector<u8>(text, length, spaces);
    for (let first = 0; first < length; first += 16) {
      const bytes = loadVector<u8>(text, first);
      const isDigit = i8x16.le_u(i8x16.sub(bytes, i8x16.splat(<i8>ZERO)), i8x16.splat(9));
      if (!i8x16.all_true(v128.or(isDigit, i8x16.eq(bytes, spaces)))) return false;
    }
    return true;
  }
  for (let at = 0; at < length; at++) if (text[at] !== SPACE && <u8>(text[at] - ZERO) > 9) return false;
  return true;
}

function nextNumber(): u64 {
  let at = cursor;
  while (text[at] === SPACE) at++;
  if (text[at] === 0) return UNREADABLE;
  let value: u64 = text[at++] - ZERO;
  for (; text[at] !== SPACE; at++) value = min<u64>(value * 10 + text[at] - ZERO, UNREADABLE);
  cursor = at + 1;
  return value;
}
