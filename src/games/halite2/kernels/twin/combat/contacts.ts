// When each friend meets each rival, under each reply. WASM does this in f32, so every step is rounded to it.
import { IS_ARRIVING, MAX_REPLIES, MAX_SIDE } from "../../limits.js";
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
} from "../buffers.js";
import { skirmish } from "./skirmish.js";

const { fround } = Math;

/** A moment is the engine's time in ticks, above bits that name the pair, so no two are the same. */
export const NEVER = 0x7fffffff;
const TICKS = 10_000;
const SIDE_BITS = 5;
const RANGE_SQUARED = 36;
const TOUCH_SQUARED = 1;
/** Two full thrusts and the weapon's range. */
const REACH_SQUARED = 400;

/** A friend has two rows, so that a move which is turned down can be taken back at no cost. */
export const rowOf: Int32Array = new Int32Array(MAX_SIDE);
const LINES: number = 2 * MAX_SIDE * MAX_REPLIES;
export const inRangeAt: Int32Array = new Int32Array(LINES * MAX_SIDE);
export const collidesAt: Int32Array = new Int32Array(LINES * MAX_SIDE);
export const endsInRange: Uint8Array = new Uint8Array(LINES * MAX_SIDE);
/** By row and reply: a bit for each rival whose cell is filled, and for each that it may collide with. */
export const metRivals: Int32Array = new Int32Array(LINES);
export const rammedRivals: Int32Array = new Int32Array(LINES);

const rivalVelocityX: Float32Array = new Float32Array(MAX_SIDE * MAX_REPLIES);
const rivalVelocityY: Float32Array = new Float32Array(MAX_SIDE * MAX_REPLIES);

export function findAllContacts(): void {
  rivalVelocityX.set(replyX);
  rivalVelocityY.set(replyY);
  for (let friend = 0; friend < skirmish.friendCount; friend++) {
    rowOf[friend] = 2 * friend;
    findContacts(friend);
  }
}

/** Fills the friend's row for the move that it has now. */
export function findContacts(friend: number): void {
  const { replyCount, rivalCount } = skirmish;
  const firstLine = rowOf[friend] * MAX_REPLIES;
  for (let line = firstLine; line < firstLine + replyCount; line++) {
    metRivals[line] = 0;
    rammedRivals[line] = 0;
  }
  const velocityX = fround(bodyVelocityX[friend]);
  const velocityY = fround(bodyVelocityY[friend]);
  for (let rival = 0; rival < rivalCount; rival++) {
    const offsetX = fround(rivalX[rival] - bodyX[friend]);
    const offsetY = fround(rivalY[rival] - bodyY[friend]);
    const startSquared = dot(offsetX, offsetY, offsetX, offsetY);
    if (startSquared > REACH_SQUARED) continue;
    const gap = fround(startSquared - RANGE_SQUARED);
    const hullGap = fround(startSquared - TOUCH_SQUARED);
    const isPresent = ((unitTraits[friend] | unitTraits[MAX_SIDE + rival]) & IS_ARRIVING) === 0;
    // Ships that start in range have both had their volley.
    const canFire = isPresent && gap > 0;
    const pair = (friend << SIDE_BITS) | rival;
    for (let reply = 0; reply < replyCount; reply++) {
      const closingX = fround(velocityX - rivalVelocityX[rival * MAX_REPLIES + reply]);
      const closingY = fround(velocityY - rivalVelocityY[rival * MAX_REPLIES + reply]);
      const speed = dot(closingX, closingY, closingX, closingY);
      const approach = dot(offsetX, offsetY, closingX, closingY);
      const endsNear = endsWithin(gap, approach, speed);
      if (!endsNear && !passesWithin(gap, approach, speed)) continue;

      const line = firstLine + reply;
      const cell = line * MAX_SIDE + rival;
      metRivals[line] |= 1 << rival;
      endsInRange[cell] = Number(endsNear);
      inRangeAt[cell] = canFire ? momentOf(gap, approach, speed, pair) : NEVER;
      if (!isPresent || !(endsWithin(hullGap, approach, speed) || passesWithin(hullGap, approach, speed)))
        continue;
      rammedRivals[line] |= 1 << rival;
      collidesAt[cell] = momentOf(hullGap, approach, speed, pair);
    }
  }
}

function dot(firstX: number, firstY: number, secondX: number, secondY: number): number {
  return fround(fround(firstX * secondX) + fround(firstY * secondY));
}

// At time t, the squared distance exceeds the squared range by gap - 2 approach t + speed t t.

function endsWithin(gap: number, approach: number, speed: number): boolean {
  return fround(gap + speed) <= approach + approach;
}

function passesWithin(gap: number, approach: number, speed: number): boolean {
  return approach > 0 && approach < speed && fround(approach * approach) >= fround(speed * gap);
}

function momentOf(gap: number, approach: number, speed: number, pair: number): number {
  const root = fround(Math.sqrt(Math.abs(fround(fround(approach * approach) - fround(speed * gap)))));
  const ticks = fround(fround(fround(approach - root) / speed) * TICKS);
  return (Math.min(Math.max(ticks, 0), TICKS) << (2 * SIDE_BITS)) | pair;
}
