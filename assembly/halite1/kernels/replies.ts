import { MAX_AREA, mapArea } from "../../grid/torus";
import { roll, rollShare } from "../../shared/dice";
import { fillBytes, loadVector, reserve, storeVector } from "../../shared/memory";
import { owners, productions, strengths } from "../board";
import { destinations, odds, STEPS } from "./buffers";

/** Two vectors of bytes, and one word of flags. */
export const REPLIES: i32 = 32;
/** Both sides step, and a piece reaches one square further. */
const REACH: i32 = 3;

/** For each square, a byte for each reply: the enemy's piece there, less the ground that it fought. */
export const foes: StaticArray<u8> = reserve<u8>(MAX_AREA * REPLIES);
/** A bit for each reply with such a piece, even of strength 0. */
export const foeFlags: StaticArray<i32> = reserve<i32>(MAX_AREA);
/** The same two for what a piece of ours would suffer there, the ground's damage included. */
export const damage: StaticArray<u8> = reserve<u8>(MAX_AREA * REPLIES);
export const threatFlags: StaticArray<i32> = reserve<i32>(MAX_AREA);

/** Steps from our land, up to one more than `REACH`. */
const depths: StaticArray<u8> = reserve<u8>(MAX_AREA);
const strata: StaticArray<i32> = reserve<i32>(REPLIES);

export function groundOf(square: i32): i32 {
  return owners[square] === 0 ? strengths[square] : 0;
}

/** Draws the enemy's replies from `odds`. What they do to each square is the same whatever we order. */
export function sampleReplies(me: i32): void {
  const area = mapArea;
  measureDepths(me);
  fillBytes<u8>(foes, area * REPLIES, 0);
  fillBytes<i32>(foeFlags, area, 0);
  for (let reply = 0; reply < REPLIES; reply++) strata[reply] = reply;
  for (let square = 0; square < area; square++) {
    if (owners[square] !== 0 && depths[square] > 0 && <i32>depths[square] <= REACH) sampleMoves(square);
  }
  for (let square = 0; square < area; square++) {
    threatFlags[square] = 0;
    if (depths[square] <= 1) sumDamage(square);
  }
  for (let square = 0; square < area; square++) {
    if (foeFlags[square] !== 0 && groundOf(square) > 0) chargeGround(square);
  }
}

function measureDepths(me: i32): void {
  const area = mapArea;
  for (let square = 0; square < area; square++)
    depths[square] = <u8>(<i32>owners[square] === me ? 0 : REACH + 1);
  for (let depth = 0; depth < REACH; depth++) {
    for (let square = 0; square < area; square++) {
      if (<i32>depths[square] !== depth) continue;
      for (let step = 1; step < STEPS; step++) {
        const next = destinations[square * STEPS + step];
        if (<i32>depths[next] > depth) depths[next] = <u8>(depth + 1);
      }
    }
  }
}

/** One draw from each 32nd of the odds, in a random order, so that few replies still show the true shares. */
function sampleMoves(square: i32): void {
  let total: f64 = 0;
  for (let step = 0; step < STEPS; step++) total += odds[square * STEPS + step];
  foeFlags[square] = -1;
  for (let reply = 0; reply < REPLIES; reply++) {
    const other = reply + roll(REPLIES - reply);
    const stratum = strata[other];
    strata[other] = strata[reply];
    strata[reply] = stratum;
    let step = stepAt(square, ((<f64>stratum + 0.5) / <f64>REPLIES) * total);
    // Players avoid the cap, which separate draws know nothing of.
    if (pileAfter(square, step, reply) > 255) step = stepAt(square, rollShare() * total);
    const to = destinations[square * STEPS + step];
    foes[to * REPLIES + reply] = <u8>min(255, pileAfter(square, step, reply));
    foeFlags[to] |= 1 << reply;
  }
}

function stepAt(square: i32, draw: f64): i32 {
  let reached: f64 = 0;
  for (let step = 1; step < STEPS; step++) {
    reached += odds[square * STEPS + step];
    if (draw < reached) return step;
  }
  return 0;
}

function pileAfter(square: i32, step: i32, reply: i32): i32 {
  const piece = min(255, <i32>strengths[square] + (step === 0 ? <i32>productions[square] : 0));
  return piece + <i32>foes[destinations[square * STEPS + step] * REPLIES + reply];
}

function sumDamage(square: i32): void {
  let flags = 0;
  for (let step = 0; step < STEPS; step++) flags |= foeFlags[destinations[square * STEPS + step]];
  threatFlags[square] = flags;
  if (flags === 0) return;
  if (ASC_FEATURE_SIMD) {
    for (let first = 0; first < REPLIES; first += 16) {
      let sum = i8x16.splat(<i8>groundOf(square));
      for (let step = 0; step < STEPS; step++) {
        sum = i8x16.add_sat_u(
          sum,
          loadVector<u8>(foes, destinations[square * STEPS + step] * REPLIES + first),
        );
      }
      storeVector<u8>(damage, square * REPLIES + first, sum);
    }
    return;
  }
  const first = square * REPLIES;
  damage.fill(<u8>groundOf(square), first, first + REPLIES);
  for (let step = 0; step < STEPS; step++) {
    const near = destinations[square * STEPS + step];
    if (foeFlags[near] === 0) continue;
    for (let reply = 0; reply < REPLIES; reply++) {
      damage[first + reply] = <u8>min(255, <i32>damage[first + reply] + <i32>foes[near * REPLIES + reply]);
    }
  }
}

/** A piece that the ground removes is no kill of ours. */
function chargeGround(square: i32): void {
  let flags = 0;
  if (ASC_FEATURE_SIMD) {
    for (let first = 0; first < REPLIES; first += 16) {
      const left = i8x16.sub_sat_u(
        loadVector<u8>(foes, square * REPLIES + first),
        i8x16.splat(<i8>groundOf(square)),
      );
      storeVector<u8>(foes, square * REPLIES + first, left);
      flags |= i8x16.bitmask(i8x16.ne(left, i8x16.splat(0))) << first;
    }
  } else {
    for (let reply = 0; reply < REPLIES; reply++) {
      const left = max(0, <i32>foes[square * REPLIES + reply] - groundOf(square));
      foes[square * REPLIES + reply] = <u8>left;
      flags |= i32(left > 0) << reply;
    }
  }
  foeFlags[square] = flags;
}
