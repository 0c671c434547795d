import type { TacticianTurn } from "./parameters.js";

/** Checks every direct thrust by closest approach, and hands the unsafe ones to the navigator as goals. */
export function avoidCollisions(turn: TacticianTurn): void {
  for (const { ship, x, y, velocityX, velocityY } of turn.unsafeMoves()) {
    turn.moveTo(ship, { x: x + velocityX, y: y + velocityY });
  }
}
