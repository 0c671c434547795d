import { EAST, MAX_AREA, NORTH, SOUTH, WEST } from "../../grid/torus";
import { copy, fillBytes, loadVector, reserve, storeVector } from "../../shared/memory";
import {
  HEIGHT,
  MAX_PLAYERS,
  OWNERS,
  PLAYER_COUNT,
  productionsOf,
  strengthsOf,
  WIDTH,
  wordOf,
} from "./state";
import { MAX_UNWRAPPED_AREA, RIM, unwrap } from "./unwrap";

// In saturating bytes: a piece is capped at 255, and damage of 255 removes any.

/** The squares that are worked on at a time. */
const LANES: i32 = ASC_FEATURE_SIMD ? 16 : 1;

const oldOwners: StaticArray<u8> = reserve<u8>(MAX_UNWRAPPED_AREA);
const oldStrengths: StaticArray<u8> = reserve<u8>(MAX_UNWRAPPED_AREA);
const growth: StaticArray<u8> = reserve<u8>(MAX_UNWRAPPED_AREA);
const orders: StaticArray<u8> = reserve<u8>(MAX_UNWRAPPED_AREA);
/** One layer for each player, after moving and merging. */
const pieces: StaticArray<u8> = reserve<u8>(MAX_UNWRAPPED_AREA * MAX_PLAYERS);
/** A bit for each player with a piece on the square. A piece of strength 0 still counts. */
const presence: StaticArray<u8> = reserve<u8>(MAX_UNWRAPPED_AREA);
/** The next frame. Vectors spill past its end, so it cannot be written straight into a state. */
const owners: StaticArray<u8> = reserve<u8>(MAX_AREA);
const strengths: StaticArray<u8> = reserve<u8>(MAX_AREA);

/** Produces, moves and fights. */
export function playBoard(state: StaticArray<u8>, moves: StaticArray<u8>): void {
  const width = wordOf(state, WIDTH);
  const height = wordOf(state, HEIGHT);
  const playerCount = wordOf(state, PLAYER_COUNT);
  const stride = width + 2 * RIM;
  const size = stride * (height + 2 * RIM);
  unwrap(state, OWNERS, width, height, oldOwners);
  unwrap(state, strengthsOf(state), width, height, oldStrengths);
  unwrap(state, productionsOf(state), width, height, growth);
  unwrap(moves, 0, width, height, orders);
  fillBytes<u8>(presence, size, 0);
  for (let player = 1; player <= playerCount; player++) movePieces(player, stride, size);
  // What spills past a row's end, the next row overwrites.
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x += LANES) {
      inline.always(fight((y + RIM) * stride + RIM + x, y * width + x, stride, playerCount));
    }
  }
  copy<u8>(state, OWNERS, owners, 0, width * height);
  copy<u8>(state, strengthsOf(state), strengths, 0, width * height);
}

function layerOf(player: i32): i32 {
  return (player - 1) * MAX_UNWRAPPED_AREA;
}

function equals(layer: StaticArray<u8>, at: i32, value: i32): v128 {
  return i8x16.eq(loadVector<u8>(layer, at), i8x16.splat(<i8>value));
}

function isLeaving(at: i32, player: i32, direction: i32): v128 {
  return v128.and(inline.always(equals(oldOwners, at, player)), inline.always(equals(orders, at, direction)));
}

function addWhere(sum: v128, mask: v128, layer: StaticArray<u8>, at: i32): v128 {
  return i8x16.add_sat_u(sum, v128.and(mask, loadVector<u8>(layer, at)));
}

function movePieces(player: i32, stride: i32, size: i32): void {
  if (ASC_FEATURE_SIMD) {
    for (let at = stride; at < size - stride; at += 16) {
      const isOwn = inline.always(equals(oldOwners, at, player));
      const isStill = inline.always(isLeaving(at, player, 0));
      // An unknown direction stays put, but forfeits production.
      const isStuck = v128.and(isOwn, i8x16.gt_u(loadVector<u8>(orders, at), i8x16.splat(<i8>WEST)));
      const fromSouth = inline.always(isLeaving(at + stride, player, NORTH));
      const fromWest = inline.always(isLeaving(at - 1, player, EAST));
      const fromNorth = inline.always(isLeaving(at - stride, player, SOUTH));
      const fromEast = inline.always(isLeaving(at + 1, player, WEST));

      let piece = v128.and(isStill, loadVector<u8>(growth, at));
      piece = inline.always(addWhere(piece, v128.or(isStill, isStuck), oldStrengths, at));
      piece = inline.always(addWhere(piece, fromSouth, oldStrengths, at + stride));
      piece = inline.always(addWhere(piece, fromWest, oldStrengths, at - 1));
      piece = inline.always(addWhere(piece, fromNorth, oldStrengths, at - stride));
      piece = inline.always(addWhere(piece, fromEast, oldStrengths, at + 1));
      storeVector<u8>(pieces, layerOf(player) + at, piece);

      const isPresent = v128.or(isOwn, v128.or(v128.or(fromSouth, fromWest), v128.or(fromNorth, fromEast)));
      storeVector<u8>(
        presence,
        at,
        v128.or(loadVector<u8>(presence, at), v128.and(isPresent, bitOf(player))),
      );
    }
    return;
  }
  const layer = layerOf(player);
  const bit = 1 << player;
  pieces.fill(0, layer, layer + size);
  for (let at = 0; at < size; at++) {
    if (<i32>oldOwners[at] !== player) continue;
    presence[at] |= <u8>bit;
    const order = <i32>orders[at];
    const to =
      at + (i32(order === SOUTH) - i32(order === NORTH)) * stride + i32(order === EAST) - i32(order === WEST);
    if (to < 0 || to >= size) continue;
    const grown = order === 0 ? <i32>growth[at] : 0;
    pieces[layer + to] = <u8>min(<i32>pieces[layer + to] + <i32>oldStrengths[at] + grown, 255);
    presence[to] |= <u8>bit;
  }
}

function bitOf(player: i32): v128 {
  return i8x16.splat(1 << (<i8>player));
}

/** Only the strongest piece on a square can survive, since it attacks all the others there. */
function fight(at: i32, square: i32, stride: i32, playerCount: i32): void {
  if (ASC_FEATURE_SIMD) {
    const zero = i8x16.splat(0);
    const ground = v128.and(inline.always(equals(oldOwners, at, 0)), loadVector<u8>(oldStrengths, at));
    if (!v128.any_true(loadVector<u8>(presence, at))) {
      storeVector<u8>(owners, square, zero);
      storeVector<u8>(strengths, square, ground);
      return;
    }
    let leader = zero;
    let strongest = zero;
    let onSquare = zero;
    for (let player = 1; player <= playerCount; player++) {
      const piece = loadVector<u8>(pieces, layerOf(player) + at);
      const isPresent = i8x16.ne(v128.and(loadVector<u8>(presence, at), bitOf(player)), zero);
      leader = v128.bitselect(
        i8x16.splat(<i8>player),
        leader,
        v128.and(isPresent, i8x16.ge_u(piece, strongest)),
      );
      strongest = i8x16.max_u(strongest, piece);
      onSquare = i8x16.add_sat_u(onSquare, piece);
    }

    let damage = ground;
    let enemies = inline.always(playersInReach(at, stride));
    for (let player = 1; player <= playerCount; player++) {
      const isLeader = i8x16.eq(leader, i8x16.splat(<i8>player));
      const reach = inline.always(strengthInReach(layerOf(player) + at, stride));
      damage = i8x16.add_sat_u(damage, v128.andnot(reach, isLeader));
      enemies = v128.andnot(enemies, v128.and(isLeader, bitOf(player)));
    }

    const spare = i8x16.sub_sat_u(strongest, damage);
    const isUnopposed = i8x16.eq(v128.or(enemies, ground), zero);
    storeVector<u8>(owners, square, v128.and(leader, v128.or(isUnopposed, i8x16.ne(spare, zero))));
    // A survivor has used up the ground, so at most one of the two is above 0.
    storeVector<u8>(strengths, square, v128.or(spare, i8x16.sub_sat_u(ground, onSquare)));
    return;
  }
  const here = <i32>presence[at];
  const ground = oldOwners[at] === 0 ? <i32>oldStrengths[at] : 0;
  if (here === 0) {
    owners[square] = 0;
    strengths[square] = <u8>ground;
    return;
  }
  let leader = 0;
  let strongest = 0;
  let onSquare = 0;
  for (let player = 1; here >> player !== 0; player++) {
    const piece = <i32>pieces[layerOf(player) + at];
    if (((here >> player) & 1) === 1 && piece >= strongest) leader = player;
    strongest = max(strongest, piece);
    onSquare += piece;
  }
  const beside = presence[at - stride] | presence[at + stride] | presence[at - 1] | presence[at + 1];
  const enemies = (here | <i32>beside) & ~(1 << leader);
  let damage = ground;
  for (let player = 1; enemies >> player !== 0; player++) {
    if (player === leader) continue;
    const own = layerOf(player) + at;
    damage +=
      <i32>pieces[own] + pieces[own - stride] + pieces[own + stride] + pieces[own - 1] + pieces[own + 1];
  }
  owners[square] = <u8>((enemies | ground) === 0 || strongest > damage ? leader : 0);
  strengths[square] = <u8>max(max(strongest - damage, ground - onSquare), 0);
}

function playersInReach(at: i32, stride: i32): v128 {
  const vertical = v128.or(loadVector<u8>(presence, at - stride), loadVector<u8>(presence, at + stride));
  const horizontal = v128.or(loadVector<u8>(presence, at - 1), loadVector<u8>(presence, at + 1));
  return v128.or(loadVector<u8>(presence, at), v128.or(vertical, horizontal));
}

function strengthInReach(at: i32, stride: i32): v128 {
  const vertical = i8x16.add_sat_u(loadVector<u8>(pieces, at - stride), loadVector<u8>(pieces, at + stride));
  const horizontal = i8x16.add_sat_u(loadVector<u8>(pieces, at - 1), loadVector<u8>(pieces, at + 1));
  return i8x16.add_sat_u(loadVector<u8>(pieces, at), i8x16.add_sat_u(vertical, horizontal));
}
