import { MAX_THRUST, SHIP_RADIUS } from "../limits";
import { aimX, aimY } from "./aim";
import { NONE } from "./obstacles";
import { lengthOf, ships, stateOf } from "./scene";

const CONTACT: f64 = 2 * SHIP_RADIUS;
/** Towards its aim. Just under the least thrust, which seldom points straight there. */
const LEAST_PROGRESS = 0.9;

/** A ship in the given state that stands on this one's straight way to its aim, or `NONE`. */
export function shipAhead(ship: i32, state: i32): i32 {
  const x = ships.x[ship];
  const y = ships.y[ship];
  const distance = lengthOf(aimX[ship], aimY[ship]);
  if (distance === 0) return NONE;
  const headingX = aimX[ship] / distance;
  const headingY = aimY[ship] / distance;
  const halfLength = (min(distance, MAX_THRUST) + CONTACT) / 2;
  const middleX = x + headingX * halfLength;
  const middleY = y + headingY * halfLength;
  const reachX = abs(headingX) * halfLength + CONTACT;
  const reachY = abs(headingY) * halfLength + CONTACT;
  const lastRow = ships.rowAt(middleY + reachY);
  for (let row = ships.rowAt(middleY - reachY); row <= lastRow; row++) {
    const end = ships.endOfRun(row, middleX + reachX);
    for (let slot = ships.startOfRun(row, middleX - reachX); slot < end; slot++) {
      const offsetX = ships.x[slot] - middleX;
      const offsetY = ships.y[slot] - middleY;
      const isLevel = abs(offsetX * headingX + offsetY * headingY) < halfLength;
      const isInLane = abs(offsetX * headingY - offsetY * headingX) < CONTACT;
      // One branch, seldom taken, is cheaper than three that cannot be predicted.
      if (i32(isLevel) & i32(isInLane) & i32(stateOf[slot] === state)) return slot;
    }
  }
  return NONE;
}

/** Whether two ships want opposite ways, and the first one's best move gets it nowhere. */
export function isWedgedHeadOn(ship: i32, other: i32, moveX: f64, moveY: f64): bool {
  const isOpposed = aimX[ship] * aimX[other] + aimY[ship] * aimY[other] < 0;
  const progress = moveX * aimX[ship] + moveY * aimY[ship];
  return isOpposed && progress < LEAST_PROGRESS * lengthOf(aimX[ship], aimY[ship]);
}
