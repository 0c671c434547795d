import { FIRES_NEXT } from "../../limits.js";
import {
  bodyVelocityX,
  bodyVelocityY,
  bodyX,
  bodyY,
  moverPull,
  replyGain,
  replyWeight,
  targetX,
  targetY,
  unitTraits,
} from "../buffers.js";
import { skirmish } from "./skirmish.js";
import { playReplies } from "./volleys.js";

/** The squared distance at which two friends count as half together. */
const HALF_TOGETHER = 16;

/** What the present moves are worth: the fighting, nearness to the aims, and keeping together. */
export function scorePlan(): number {
  playReplies();
  let mean = 0;
  let worst = replyGain[0];
  for (let reply = 0; reply < skirmish.replyCount; reply++) {
    mean += replyWeight[reply] * replyGain[reply];
    if (replyGain[reply] < worst) worst = replyGain[reply];
  }
  return mean + skirmish.caution * (worst - mean) + scorePlaces();
}

function scorePlaces(): number {
  let straying = 0;
  let together = 0;
  for (let mover = 0; mover < skirmish.moverCount; mover++) {
    const x = bodyX[mover] + bodyVelocityX[mover];
    const y = bodyY[mover] + bodyVelocityY[mover];
    straying += moverPull[mover] * Math.sqrt(squaredLength(targetX[mover] - x, targetY[mover] - y));
    if (skirmish.cohesion === 0) continue;
    for (let friend = mover + 1; friend < skirmish.friendCount; friend++) {
      if ((unitTraits[friend] & FIRES_NEXT) === 0) continue;
      const apartX = bodyX[friend] + bodyVelocityX[friend] - x;
      const apartY = bodyY[friend] + bodyVelocityY[friend] - y;
      together += HALF_TOGETHER / (HALF_TOGETHER + squaredLength(apartX, apartY));
    }
  }
  return skirmish.cohesion * together - straying;
}

function squaredLength(x: number, y: number): number {
  return x * x + y * y;
}
