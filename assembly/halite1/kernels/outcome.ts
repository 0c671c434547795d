import { MAX_AREA, mapArea } from "../../grid/torus";
import { fillBytes, loadVector, reserve } from "../../shared/memory";
import { destinations, enemyWorth, STEPS, worth } from "./buffers";
import { damage, foeFlags, foes, groundOf, REPLIES, threatFlags } from "./replies";

/** A load is the sum of some pieces' strengths plus this for each of them, since a piece of 0 is not nothing. */
export const PIECE: i32 = 2048;

/** What we have on each square after moving, before the cap. */
export const loads: StaticArray<i32> = reserve<i32>(MAX_AREA);
/** What we have on and beside each square, after the cap. */
const blows: StaticArray<i32> = reserve<i32>(MAX_AREA);
let damageWorth: f64 = 1;

export function clearLoads(worthOfDamage: f64): void {
  damageWorth = worthOfDamage;
  fillBytes<i32>(loads, mapArea, 0);
  fillBytes<i32>(blows, mapArea, 0);
}

export function strengthOf(load: i32): i32 {
  return load & (PIECE - 1);
}

function capped(load: i32): i32 {
  return load === 0 ? 0 : PIECE + min(255, inline.always(strengthOf(load)));
}

export function addLoad(square: i32, load: i32): void {
  const change = inline.always(capped(loads[square] + load)) - inline.always(capped(loads[square]));
  loads[square] += load;
  for (let step = 0; step < STEPS; step++) blows[destinations[square * STEPS + step]] += change;
}

/** What `addLoad` would add to the mean score over the replies. */
export function priceLoad(square: i32, load: i32): f64 {
  const before = inline.always(capped(loads[square]));
  const after = inline.always(capped(loads[square] + load));
  if (after === before) return 0;
  let sum = inline.always(keptOn(square, after)) - inline.always(keptOn(square, before));
  if (threatFlags[square] !== 0) {
    for (let step = 0; step < STEPS; step++) {
      const near = destinations[square * STEPS + step];
      if (foeFlags[near] === 0) continue;
      const blow = blows[near];
      sum += inline.always(takenOn(near, blow + after - before)) - inline.always(takenOn(near, blow));
    }
  }
  return sum / <f64>REPLIES;
}

function sumBytes(low: v128, high: v128): i32 {
  const pairs = i16x8.add(i16x8.extadd_pairwise_i8x16_u(low), i16x8.extadd_pairwise_i8x16_u(high));
  const quads = i32x4.extadd_pairwise_i16x8_u(pairs);
  const halves = i32x4.add(quads, i32x4.shuffle(quads, quads, 2, 3, 0, 1));
  return i32x4.extract_lane(halves, 0) + i32x4.extract_lane(halves, 1);
}

function flagEqual(low: v128, high: v128, otherLow: v128, otherHigh: v128): i32 {
  return i8x16.bitmask(i8x16.eq(low, otherLow)) | (i8x16.bitmask(i8x16.eq(high, otherHigh)) << 16);
}

/** Over all the replies, the strength that a capped load has left, and the square's worth if it holds it. */
function keptOn(square: i32, load: i32): f64 {
  if (load === 0) return 0;
  const strength = load - PIECE;
  const ground = inline.always(groundOf(square));
  if (threatFlags[square] === 0) {
    return strength > ground || ground === 0 ? (<f64>(strength - ground) + worth[square]) * <f64>REPLIES : 0;
  }
  const attacked = ground > 0 ? -1 : threatFlags[square];
  if (ASC_FEATURE_SIMD) {
    const piece = i8x16.splat(<i8>strength);
    const zero = i8x16.splat(0);
    const low = i8x16.sub_sat_u(piece, loadVector<u8>(damage, square * REPLIES));
    const high = i8x16.sub_sat_u(piece, loadVector<u8>(damage, square * REPLIES + 16));
    const deaths = popcnt(inline.always(flagEqual(low, high, zero, zero)) & attacked);
    return <f64>inline.always(sumBytes(low, high)) + <f64>(REPLIES - deaths) * worth[square];
  }
  let kept = 0;
  let dead = 0;
  for (let reply = 0; reply < REPLIES; reply++) {
    const left = strength - <i32>damage[square * REPLIES + reply];
    const isDead = (left - 1) >> 31;
    kept += left & ~isDead;
    dead |= (isDead & 1) << reply;
  }
  return <f64>kept + <f64>(REPLIES - popcnt(dead & attacked)) * worth[square];
}

/** Over all the replies, the worth of the damage that a blow deals, and of the pieces that it removes. */
function takenOn(square: i32, blow: i32): f64 {
  if (blow === 0) return 0;
  const strength = min(255, inline.always(strengthOf(blow)));
  if (ASC_FEATURE_SIMD) {
    const force = i8x16.splat(<i8>strength);
    const foeLow = loadVector<u8>(foes, square * REPLIES);
    const foeHigh = loadVector<u8>(foes, square * REPLIES + 16);
    const low = i8x16.min_u(force, foeLow);
    const high = i8x16.min_u(force, foeHigh);
    const kills = popcnt(inline.always(flagEqual(low, high, foeLow, foeHigh)) & foeFlags[square]);
    return <f64>inline.always(sumBytes(low, high)) * damageWorth + <f64>kills * enemyWorth[square];
  }
  let dealt = strength * REPLIES;
  let removed = 0;
  for (let reply = 0; reply < REPLIES; reply++) {
    const spare = strength - <i32>foes[square * REPLIES + reply];
    const isRemoved = ~(spare >> 31);
    dealt -= spare & isRemoved;
    removed |= (isRemoved & 1) << reply;
  }
  return <f64>dealt * damageWorth + <f64>popcnt(removed & foeFlags[square]) * enemyWorth[square];
}
