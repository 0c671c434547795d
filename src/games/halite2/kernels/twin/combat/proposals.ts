// Random changes to the movers' moves.

import { DEGREES, MAX_THRUST } from "../../limits.js";
import { bodyVelocityX, bodyVelocityY, bodyX, bodyY, rivalX, rivalY, targetX, targetY } from "../buffers.js";
import { lowestBit } from "./bits.js";
import { isSafe, moveAlong, moves, setMove } from "./moves.js";
import { skirmish } from "./skirmish.js";

/** How often a ship of a group is nudged, before the group gives up. */
const NUDGES = 6;
/** Just over the width of a ship. */
const SIDE_BY_SIDE = 1.3;

let randomState: number = 1;

export function seedProposals(seed: number): void {
  randomState = seed | 1;
}

function randomBelow(bound: number): number {
  randomState ^= randomState << 13;
  randomState ^= randomState >>> 17;
  randomState ^= randomState << 5;
  return ((randomState >>> 16) * bound) >>> 16;
}

function randomMove(): number {
  // Half are at full thrust, which is what most attacks and escapes need.
  const thrust = Math.min(randomBelow(2 * MAX_THRUST), MAX_THRUST);
  return thrust === 0 ? 0 : thrust * DEGREES + randomBelow(DEGREES);
}

function nudged(move: number): number {
  const thrust = Math.min(((move / DEGREES) | 0) + ((randomBelow(4) + 1) >> 1) - 1, MAX_THRUST);
  if (thrust <= 0) return 0;
  if (move === 0) return DEGREES + randomBelow(DEGREES);
  const swing = 4 << randomBelow(4);
  return thrust * DEGREES + ((move + randomBelow(2 * swing + 1) - swing) % DEGREES);
}

/** Changes one ship's move. True if the move is safe. */
export function proposeForOne(): boolean {
  const mover = randomBelow(skirmish.moverCount);
  const kind = randomBelow(16);
  if (kind < 1) setMove(mover, moveOnto(mover, randomBelow(skirmish.rivalCount)));
  else if (kind < 5) setMove(mover, randomMove());
  else if (kind < 8) setMove(mover, moveBeside(mover, randomBelow(skirmish.friendCount)));
  else setMove(mover, nudged(moves[mover]));
  return isSafe(mover);
}

/** Chance alone seldom finds a ramming. */
function moveOnto(mover: number, rival: number): number {
  return moveAlong(rivalX[rival] - bodyX[mover], rivalY[rival] - bodyY[mover]);
}

function moveBeside(mover: number, friend: number): number {
  if (friend === mover) return moveAlong(targetX[mover] - bodyX[mover], targetY[mover] - bodyY[mover]);
  const apartX = bodyX[mover] - bodyX[friend];
  const apartY = bodyY[mover] - bodyY[friend];
  const share = SIDE_BY_SIDE / Math.max(Math.sqrt(apartX * apartX + apartY * apartY), SIDE_BY_SIDE);
  return moveAlong(
    bodyVelocityX[friend] - apartX * (1 - share),
    bodyVelocityY[friend] - apartY * (1 - share),
  );
}

/**
 * A leader takes a new move, and the ships around it follow and close up. No change to one ship at a time
 * starts an attack or calls one off. True if the moves are safe.
 */
export function proposeForGroup(isFresh: boolean): boolean {
  const leader = randomBelow(skirmish.moverCount);
  setMove(leader, isFresh ? randomMove() : nudged(moves[leader]));
  const radius = 3 << randomBelow(4);
  const closing = randomBelow(5) * 0.2;
  let group = 0;
  for (let mover = 0; mover < skirmish.moverCount; mover++) {
    const apartX = bodyX[leader] - bodyX[mover];
    const apartY = bodyY[leader] - bodyY[mover];
    const apart = Math.sqrt(apartX * apartX + apartY * apartY);
    if (apart > radius) continue;
    group |= 1 << mover;
    const share = Math.min(closing, 1 - SIDE_BY_SIDE / Math.max(apart, SIDE_BY_SIDE));
    setMove(mover, moveAlong(bodyVelocityX[leader] + apartX * share, bodyVelocityY[leader] + apartY * share));
  }
  for (; group !== 0; group &= group - 1) if (!makeSafe(lowestBit(group))) return false;
  return true;
}

function makeSafe(mover: number): boolean {
  for (let nudge = 0; nudge < NUDGES; nudge++) {
    if (isSafe(mover)) return true;
    setMove(mover, nudged(moves[mover]));
  }
  return isSafe(mover);
}
