// When each friend meets each rival, under a batch of replies at a time.
import { loadVector, reserve, storeVector } from "../../shared/memory";
import {
  bodyVelocityX,
  bodyVelocityY,
  bodyX,
  bodyY,
  replyX,
  replyY,
  rivalX,
  rivalY,
  unitTraits,
} from "../buffers";
import { IS_ARRIVING, MAX_REPLIES, MAX_SIDE } from "../limits";
import { skirmish } from "./skirmish";

export const LANES: i32 = ASC_FEATURE_SIMD ? 4 : 1;
export const MAX_BATCHES: i32 = MAX_REPLIES / LANES;
/** A moment is the engine's time in ticks, above bits that name the pair, so no two are the same. */
export const NEVER: i32 = i32.MAX_VALUE;
const TICKS: f32 = 10_000;
const SIDE_BITS = 5;
const RANGE_SQUARED: f32 = 36;
const TOUCH_SQUARED: f32 = 1;
/** Two full thrusts and the weapon's range. */
const REACH_SQUARED: f32 = 400;

/** A friend has two rows, so that a move which is turned down can be taken back at no cost. */
export const rowOf: StaticArray<i32> = reserve<i32>(MAX_SIDE);
const CELLS: i32 = 2 * MAX_SIDE * MAX_BATCHES * MAX_SIDE * LANES;
export const inRangeAt: StaticArray<i32> = reserve<i32>(CELLS);
export const collidesAt: StaticArray<i32> = reserve<i32>(CELLS);
export const endsInRange: StaticArray<i32> = reserve<i32>(CELLS);
/** By row and batch: a bit for each rival whose cell is filled, and for each that it may collide with. */
export const metRivals: StaticArray<i32> = reserve<i32>(2 * MAX_SIDE * MAX_BATCHES);
export const rammedRivals: StaticArray<i32> = reserve<i32>(2 * MAX_SIDE * MAX_BATCHES);

const rivalVelocityX: StaticArray<f32> = reserve<f32>(MAX_SIDE * MAX_REPLIES);
const rivalVelocityY: StaticArray<f32> = reserve<f32>(MAX_SIDE * MAX_REPLIES);

export function lineOf(friend: i32, batch: i32): i32 {
  return rowOf[friend] * MAX_BATCHES + batch;
}

export function cellOf(line: i32, rival: i32): i32 {
  return (line * MAX_SIDE + rival) * LANES;
}

export function findAllContacts(): void {
  for (let index = 0; index < skirmish.rivalCount * MAX_REPLIES; index++) {
    rivalVelocityX[index] = <f32>replyX[index];
    rivalVelocityY[index] = <f32>replyY[index];
  }
  for (let friend = 0; friend < skirmish.friendCount; friend++) {
    rowOf[friend] = 2 * friend;
    findContacts(friend);
  }
}

/** Fills the friend's row for the move that it has now. */
export function findContacts(friend: i32): void {
  const batchCount = skirmish.replyCount / LANES;
  const firstLine = lineOf(friend, 0);
  for (let batch = 0; batch < batchCount; batch++) {
    metRivals[firstLine + batch] = 0;
    rammedRivals[firstLine + batch] = 0;
  }
  const moveX = <f32>bodyVelocityX[friend];
  const moveY = <f32>bodyVelocityY[friend];
  for (let rival = 0; rival < skirmish.rivalCount; rival++) {
    const startX = <f32>(rivalX[rival] - bodyX[friend]);
    const startY = <f32>(rivalY[rival] - bodyY[friend]);
    const startSquared = startX * startX + startY * startY;
    if (startSquared > REACH_SQUARED) continue;
    const isPresent = ((unitTraits[friend] | unitTraits[MAX_SIDE + rival]) & IS_ARRIVING) === 0;
    const pair = (friend << SIDE_BITS) | rival;
    // Ships that start in range have both had their volley.
    const canFire = isPresent && startSquared > RANGE_SQUARED;
    if (ASC_FEATURE_SIMD) {
      const velocityX = f32x4.splat(moveX);
      const velocityY = f32x4.splat(moveY);
      const offsetX = f32x4.splat(startX);
      const offsetY = f32x4.splat(startY);
      const gap = f32x4.splat(startSquared - RANGE_SQUARED);
      for (let batch = 0; batch < batchCount; batch++) {
        const reply = rival * MAX_REPLIES + batch * LANES;
        const closingX = f32x4.sub(velocityX, loadVector(rivalVelocityX, reply));
        const closingY = f32x4.sub(velocityY, loadVector(rivalVelocityY, reply));
        const speed = inline.always(dot(closingX, closingY, closingX, closingY));
        const approach = inline.always(dot(offsetX, offsetY, closingX, closingY));
        const endsNear = inline.always(lanesEndWithin(gap, approach, speed));
        const comesNear = v128.or(endsNear, inline.always(lanesPassWithin(gap, approach, speed)));
        if (!v128.any_true(comesNear)) continue;

        const line = firstLine + batch;
        const cell = inline.always(cellOf(line, rival));
        metRivals[line] |= 1 << rival;
        storeVector(endsInRange, cell, endsNear);
        storeVector(
          inRangeAt,
          cell,
          canFire ? inline.always(momentsOf(comesNear, gap, approach, speed, pair)) : i32x4.splat(NEVER),
        );
        const hullGap = f32x4.splat(startSquared - TOUCH_SQUARED);
        const touches = v128.or(
          inline.always(lanesEndWithin(hullGap, approach, speed)),
          inline.always(lanesPassWithin(hullGap, approach, speed)),
        );
        if (!isPresent || !v128.any_true(touches)) continue;
        rammedRivals[line] |= 1 << rival;
        storeVector(collidesAt, cell, momentsOf(touches, hullGap, approach, speed, pair));
      }
      continue;
    }
    const gap = startSquared - RANGE_SQUARED;
    const hullGap = startSquared - TOUCH_SQUARED;
    for (let reply = 0; reply < batchCount; reply++) {
      const closingX = moveX - rivalVelocityX[rival * MAX_REPLIES + reply];
      const closingY = moveY - rivalVelocityY[rival * MAX_REPLIES + reply];
      const speed = closingX * closingX + closingY * closingY;
      const approach = startX * closingX + startY * closingY;
      const endsNear = endsWithin(gap, approach, speed);
      if (!endsNear && !passesWithin(gap, approach, speed)) continue;

      const line = firstLine + reply;
      const cell = cellOf(line, rival);
      metRivals[line] |= 1 << rival;
      endsInRange[cell] = i32(endsNear);
      inRangeAt[cell] = canFire ? momentOf(gap, approach, speed, pair) : NEVER;
      if (!isPresent || !(endsWithin(hullGap, approach, speed) || passesWithin(hullGap, approach, speed)))
        continue;
      rammedRivals[line] |= 1 << rival;
      collidesAt[cell] = momentOf(hullGap, approach, speed, pair);
    }
  }
}

function dot(firstX: v128, firstY: v128, secondX: v128, secondY: v128): v128 {
  return f32x4.add(f32x4.mul(firstX, secondX), f32x4.mul(firstY, secondY));
}

// At time t, the squared distance exceeds the squared range by gap - 2 approach t + speed t t.

function endsWithin(gap: f32, approach: f32, speed: f32): bool {
  return gap + speed <= approach + approach;
}

function passesWithin(gap: f32, approach: f32, speed: f32): bool {
  return approach > 0 && approach < speed && approach * approach >= speed * gap;
}

function momentOf(gap: f32, approach: f32, speed: f32, pair: i32): i32 {
  const ticks = ((approach - sqrt(abs(approach * approach - speed * gap))) / speed) * TICKS;
  return (i32(min(max(ticks, 0), TICKS)) << (2 * SIDE_BITS)) | pair;
}

function lanesEndWithin(gap: v128, approach: v128, speed: v128): v128 {
  return f32x4.le(f32x4.add(gap, speed), f32x4.add(approach, approach));
}

function lanesPassWithin(gap: v128, approach: v128, speed: v128): v128 {
  const turnsBack = v128.and(f32x4.gt(approach, f32x4.splat(0)), f32x4.lt(approach, speed));
  return v128.and(turnsBack, f32x4.ge(f32x4.mul(approach, approach), f32x4.mul(speed, gap)));
}

function momentsOf(happens: v128, gap: v128, approach: v128, speed: v128, pair: i32): v128 {
  const root = f32x4.sqrt(f32x4.abs(f32x4.sub(f32x4.mul(approach, approach), f32x4.mul(speed, gap))));
  const ticks = f32x4.mul(f32x4.div(f32x4.sub(approach, root), speed), f32x4.splat(TICKS));
  const inTurn = f32x4.pmin(f32x4.pmax(ticks, f32x4.splat(0)), f32x4.splat(TICKS));
  const moment = v128.or(i32x4.shl(i32x4.trunc_sat_f32x4_s(inTurn), 2 * SIDE_BITS), i32x4.splat(pair));
  return v128.bitselect(moment, i32x4.splat(NEVER), happens);
}
